# The limits of raider-limits(7) on commands, jobs and worktrees.
load ../lib/common
load ../lib/limits
load ../lib/tools

teardown() { end_supervise; }

@test "limit: what exit_worktree lists and compares" {
  capped
  git init -q
  echo '*.big' >.gitignore
  git add . && git -c user.name=T -c user.email=t@example.invalid commit -qm Start
  truncate -s 64M at.big && truncate -s $(((64 << 20) + 1)) past.big
  scripts "call(\"enter_worktree\"; {}), ((\"cp $ROOT/*.big .\", \"touch {1..30}\")
    | call(\"bash\"; {command: .}), call(\"exit_worktree\"; {action: \"remove\"}))"

  run -0 --separate-stderr raider --events --dangerously-skip-permissions Go

  check 'map(select(.type == "tool.result" and .name == "exit_worktree").content)
    | (.[0] | test("1 things.*\n!! past.big\nhint")) and (.[1] | test("31 things") and (split("\n") | length == 32))'
}

@test "limit: a command and Perl code" {
  capped
  refuses 0 ok use bash '{command: ("echo ok" + " " * (131071 - 7))}'
  refuses 1 "128 KiB" use bash '{command: ("echo ok" + " " * (131072 - 7))}'
  refuses 0 "line cut" use bash '{command: "printf %010001d 0"}'
  refuses 1 "128 KiB" use perl_eval '{code: (" " * 131071 + "1")}'
  refuses 0 truncated use perl_eval '{code: "print q(x) x 15001"}'
}

@test "limit: what a background job holds" {
  capped
  supervise
  shell 'yes aaaaaaa | head -c 524288; echo middle; yes aaaaaaa | head -c 524281' '"run_in_background":true'
  call bash_output '{"bash_id":"bash_1","block":true,"filter":"dle"}'
  has "$content" middle
  shell 'yes aaaaaaa | head -c 524288; echo middle; yes aaaaaaa | head -c 524282' '"run_in_background":true'
  call bash_output '{"bash_id":"bash_2","block":true,"filter":"dle"}'
  has "$content" $']\niddle'
}

@test "limit: the streams of Perl code" {
  capped
  refuses 0 truncated use perl_eval '{code: "print STDERR q(x) x 15001"}'
  refuses 0 "too much output" use perl_eval '{code: "print q(x) x (2**24 + 1)"}'
}

@test "limit: a notification of a monitor" {
  capped
  with_state
  # One write, and so one batch. With their newlines, the first four lines have 8001 characters.
  printf '%s\n' "$(bytes 2001 a)" "$(bytes 2000 b)" "$(bytes 2000 c)" "$(bytes 1997 d)" >lines
  run -0 tool monitor '{"description":"a","command":"cat lines; seq 21 >&2; exit 1"}'
  has "$output" 'a [line cut]\nb'
  has "$output" 'c\n[1 more lines]'
  has "$output" '<stderr>2\n3\n'
}

@test "limit: the bytes of a monitor's stderr" {
  capped
  with_state
  refuses 0 "<stderr>b$(bytes 7999 0)<" tool monitor '{"description":"a","command":"printf ab%07999d 0 >&2; exit 1"}'
}
