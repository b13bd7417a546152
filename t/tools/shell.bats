#!/usr/bin/env bats
# bash, bash_output and kill_shell, under raider-supervise.
load ../lib/common
load ../lib/tools

setup() {
  common_setup
  supervise
}
teardown() { end_supervise; }

background='"run_in_background":true'

@test "a command gives both streams in order, and its exit status" {
  shell 'echo a; echo b >&2; echo c; echo'
  same "$result $content" $'succeeded a\nb\nc'
  shell 'echo oops; exit 3'
  same "$result $content" $'failed Exit code 3\noops'
  shell 'kill -TERM 0'
  same "$result $content" "failed Exit code 143"
  shell true
  same "$content" "(no output)"
  shell ' '
  same "$result $content" "failed the command is empty"
}

@test "each command starts afresh, in the root or the directory it names" {
  mkdir sub
  shell 'cd sub; export A=1'
  shell 'echo "$PWD ${A-unset}"'
  same "$content" "$ROOT unset"
  shell pwd '"working_directory":"sub"'
  same "$content" "$ROOT/sub"
  shell pwd '"working_directory":"gone"'
  has "$result $content" "failed no such directory"
}

@test "a command sees no context, keys or stray descriptor" {
  call bash '{"command":"env | grep ^RAIDER_; ls /proc/$$/fd; true"}' '"keys":{"brave":"k"}'
  same "$content" $'0\n1\n2'
  run -0 tool bash '{"command":"ls /proc/$$/fd; true"}' 7</dev/null
  check '.[0].content == "0\n1\n2"'
}

@test "a command that wants input, a terminal, a pager or an editor ends promptly" {
  git init -q .
  git config core.editor 'sleep 300;'
  shell 'cat; read -r x || echo no input; (: </dev/tty) 2>&- || echo no terminal; echo paged | $PAGER
    git -c user.name=a -c user.email=a@b commit --allow-empty'
  has "$content" $'Exit code 1\nno input\nno terminal\npaged\n'
  has "$content" "empty commit message"
}

@test "a command has no terminal even where the tool has one" {
  echo '{"command":"(: </dev/tty) 2>&- || echo none"}' >arguments
  run -0 script -qec "$BUILD/libexec/raider/raider-tool-bash <arguments" /dev/null
  check '.[0].content == "none"'
}

@test "the call ends with the shell; what it left runs on, may print, and ends with the run" {
  shell 'sleep 300 & echo $! >a; setsid sleep 300 & echo $! >b
    (until [ -e go ]; do sleep 0.01; done; seq 100000 && touch printed) & echo ok'
  same "$result $content" "succeeded ok"
  touch go
  eventually test -e printed
  run ! is_gone "$(cat a)"
  close_input
  eventually is_gone "$(cat a)"
  eventually is_gone "$(cat b)"
}

@test "a flood of output gives head, tail, the amount cut and the status in little memory" {
  capped
  shell 'echo first; yes | head -c 100000000; grep VmHWM /proc/$PPID/status; exit 4'
  has "${content:0:30}" $'Exit code 4\nfirst\ny'
  [[ $content =~ \[...\ 4999[0-9]{4}\ lines\ left\ out.\ The\ first\ 32\ MiB ]]
  [[ ${content: -40} =~ VmHWM:[[:space:]]+([0-9]+)\ kB ]]
  is_sanitized || ((BASH_REMATCH[1] < 30000))
  ((${#content} < 10300))
}

@test "a flood in the background takes bounded disk" {
  capped
  shell 'echo first; yes | head -c 200000000; echo last' "$background"
  call bash_output '{"bash_id":"bash_1","block":true}'
  has "${content:0:100}" $'<exit_code>0</exit_code>\n\n<stdout>\nfirst'
  has "$content" "lines left out"
  has "${content: -40}" $'last\n</stdout>'
  (($(du -sk "$TMPDIR" | cut -f1) < 33 * 1024))
}

@test "bad bytes, NUL and a cut among wide characters leave valid text" {
  shell 'printf "a\377b\0c"'
  same "$content" $'a\357\277\275bc'
  shell 'printf x; yes € | head -n 500000 | tr -d "\n"'
  [[ $content == x€*"€[... line cut ...]€"*€ && $content != *$'\357\277\275'* ]]
  iconv -f UTF-8 -t UTF-8 "$OUT" >/dev/null
}

@test "colours, titles, clipboard escapes and progress bars become plain text" {
  shell 'printf "\e[31mred\e[0m \e]0;title\a\e]52;c;aGk=\e\\\\ok\r\n10%%\r50%%\r100%%\r\e[K\n"'
  same "$content" $'red ok\n100%'
}

@test "bash_output gives only what is new, and the end brings a notice" {
  shell 'echo one; touch ready; until [ -e go ]; do sleep 0.01; done; echo two; echo three; exit 2' \
    "$background,\"description\":\"a <b> & c\""
  has "$result $content" "succeeded Started in the background with the id bash_1"
  eventually test -e ready
  call bash_output '{"bash_id":"bash_1","block":true,"timeout":1}'
  same "$content" $'<status>running</status>\n\n<stdout>\none\n</stdout>'
  touch go
  call bash_output '{"bash_id":"bash_1","block":true,"filter":"^(one|two)$"}'
  same "$result" succeeded
  same "$content" $'<status>completed</status>\n\n<exit_code>2</exit_code>\n\n<stdout>\ntwo\n</stdout>'
  eventually grep -q job.notice "$OUT"
  check '.[] | select(.type == "job.notice") | .id == "bash_1" and (.content | startswith(
    "<task-notification>\n<task-id>bash_1</task-id>\n<tool-use-id>c1</tool-use-id>\n<status>failed<")
    and contains("a &lt;b&gt; &amp; c"))' "$OUT"
}

@test "a character or a filtered line that is half written waits for its rest" {
  shell 'printf "a\342\202"; touch half; until [ -e go ]; do sleep 0.01; done; printf "\254\n"' "$background"
  eventually test -e half
  call bash_output '{"bash_id":"bash_1","filter":"a"}'
  same "$content" "<status>running</status>"
  call bash_output '{"bash_id":"bash_1"}'
  lacks "$content" $'\357\277\275'
  touch go
  call bash_output '{"bash_id":"bash_1","block":true}'
  has "$content" €
}

@test "at its timeout a command moves to the background with its output" {
  shell 'echo early; until [ -e go ]; do sleep 0.01; done; echo late' '"timeout":1'
  has "$result $content" "succeeded Still running after 1 seconds"
  same "${content##*$'\n'}" early
  touch go
  call bash_output '{"bash_id":"bash_1","block":true}'
  has "$content" $'<stdout>\nlate'
  check 'any(.type == "job.notice" and (.content | contains("<output>late</output>")))' "$OUT"
  (($(du -ck "$TMPDIR"/raider-state-*/process | tail -n 1 | cut -f1) < 100))
}

@test "long output gives whole lines, mostly of its end, the first error, and a private file of all" {
  for count in 5000 400000; do
    shell "seq $count; echo 'a.c:1: error: first'; seq $count; echo 'b.c: error: second'; seq 9000; ((${count} > 5000))"
    has "$content" $' The first error: ...]\na.c:1: error: first\n1\n'
    lacks "$content" second
    ((${#content} > 8000 && ${#content} < 10300))
    local shown left_out file
    shown=$(grep -Evc 'left out|^Exit code' <<<"$content")
    left_out=$(($(grep -oP '\d+(?= lines left out)' <<<"$content" | paste -sd+)))
    file=$(grep -oP 'is in \K\S+' <<<"$content")
    same "$((shown + left_out))" "$(wc -l <"$file")"
    same "$(wc -l <"$file") $(stat -c %a "$file")" "$((2 * count + 9002)) 600"
  done
  call bash '{"command":"seq 2000"}' '"context":{"window":8192}'
  ((${#content} < 4300))
  close_input
  eventually test ! -e "$file"
}

@test "limit: the oldest of 200 kept outputs is removed" {
  capped
  shell 'seq 5000'
  local file
  file=$(grep -oP 'is in \K\S+' <<<"$content")
  touch -d yesterday "$file"
  touch "${file%-*}"-{1..199}
  shell 'seq 5000'
  [[ ! -e $file && -e ${file%-*}-1 ]]
}

@test "no start-up file changes the environment of a command" {
  echo 'export WHO=file' | tee "$HOME/.bashrc" >"$TMP/start up"
  WHO=caller SSH_CLIENT=x SHLVL=0 BASH_ENV="$TMP/start up" run -0 tool_text bash '{"command":"echo $WHO $BASH_ENV"}'
  same "$output" "caller $TMP/start up"
}

@test "kill_shell ends a job with all that it started, even what ignores TERM" {
  shell 'trap "" TERM; (setsid sleep 300 & echo $! >orphan); sleep 300' "$background"
  eventually test -s orphan
  call kill_shell '{"shell_id":"bash_1"}'
  has "$result $content" "succeeded Stopped bash_1: trap"
  is_gone "$(cat orphan)"
  call bash_output '{"bash_id":"bash_1"}'
  same "$content" "<status>killed</status>"
  call kill_shell '{"shell_id":"bash_1"}'
  has "$content" "'bash_1' is not running"
  call kill_shell '{"shell_id":"bash_2"}'
  has "$content" "no background job has the id 'bash_2'"
}

@test "a cancel ends the command and its orphans, keeps its output, and spares background jobs" {
  shell 'sleep 300' "$background"
  begin bash '{"command":"echo so far; (setsid sleep 300 & echo $! >orphan); sleep 300"}'
  eventually test -s orphan
  send '{"type":"cancel"}'
  await
  same "$result" cancelled
  has "$content" "so far"
  is_gone "$(cat orphan)"
  call bash_output '{"bash_id":"bash_1"}'
  same "$content" "<status>running</status>"
}

@test "a job ends even when raider-supervise itself is killed with -9" {
  shell 'echo $$ >job; exec sleep 300' "$background"
  eventually test -s job
  kill -KILL "$pid"
  eventually is_gone "$(cat job)"
}

@test "alone, a command is stopped at its timeout and cannot go to the background" {
  run -1 tool bash '{"command":"echo $$; exec sleep 300","timeout":1}'
  is_gone "$(jq -r '.content | ltrimstr("Stopped at the timeout\n") | tonumber' <<<"$output")"
  run -1 tool bash '{"command":"touch ran","run_in_background":true}'
  [ ! -e ran ]
}

@test "limit: kept outputs have 256 MiB together" {
  capped
  shell 'seq 5000'
  local file
  file=$(grep -oP 'is in \K\S+' <<<"$content")
  touch -d yesterday "$file"
  truncate -s 32M "${file%-*}"-{1..7}
  shell 'seq 5000'
  [[ ! -e $file && -e ${file%-*}-1 ]]
}
