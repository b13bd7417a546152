# The limits of raider-limits(7) on what raider itself takes in. The limits that a feature's own
# file tests are marked there by `capped`.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/limits
load ../lib/config
load ../lib/hooks
load ../lib/rpc
load ../lib/sessions

setup() {
  common_setup
  capped
  scripts
}

@test "a prompt and its attachments" {
  bytes $((8 << 20)) >full
  echo >one
  refuses 2 "8 MiB" raider Go < <(cat full one)
  refuses 2 "8 MiB" raider -f full -f one Go
  printf GIF89a >a.gif && truncate -s 3932161 a.gif
  refuses 2 "a.gif" raider -f a.gif Go
  echo %PDF-1.4 >a.pdf && truncate -s 32M a.pdf
  refuses 2 "32 MiB" raider -f one -f a.pdf Go
}

@test "calls in one turn, and side by side" {
  scripts 'range(1001) | call("bash"; {command: "touch ran"})'
  refuses 1 "1001 calls in one turn" raider --dangerously-skip-permissions Go
  [ ! -e ran ]

  scripts 'range(33) | call("glob"; {pattern: "\(.)"})'
  run -0 raider --events Go
  check 'map(.type | select(startswith("tool."))) | index("tool.result") == 32 and length == 66'
}

@test "a reader that never reads ends the run, and then gets all" {
  mkfifo out
  yes '{"type":"status","id":1}' | head -n 30000 >commands
  for session in --no-session --history=full; do
    start bash -c 'exec raider --rpc "$1" <commands >out 2>err' - "$session"
    exec 8<out
    eventually read -t 0 -u 8 # by then the engine has started
    eventually bash -c "! pgrep -P $pid raider-engine"
    size=$(wc -c <&8)

    wait "$pid" || status=$?
    [ "$status" = 1 ]
    has "$(<err)" "more than 128 MiB wait for its reader"
    ((size > 128 << 20))
  done
}

@test "a line and its nesting" {
  for program in 'raider-encode --json' raider-engine 'raider-journal tee' raider-supervise; do
    refuses 1 "line 1: longer than 64 MiB" sh -c "$program" </dev/zero
    refuses 1 "deeper than 200" sh -c "$program" <<<"{\"type\":\"x\",\"a\":$(times 200 '[')$(times 200 ']')}"
  done
  refuses 1 "longer than 64 MiB" raider -i </dev/zero
}

@test "commands that wait" {
  model_stalls
  model_stalls
  unset RAIDER_REPLAY
  rpc_start --no-session
  rpc_send '{"type":"prompt","content":"Go"}'
  eventually test -e "$MODEL/0.json"
  for _ in {1..8}; do printf '{"type":"steer","content":"' && bytes $((8 << 20)) && echo '"}'; done >&7
  rpc_send '{"type":"prompt","id":"size","content":"a"}'
  rpc_send '{"type":"cancel"}'
  rpc_await run.finished
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await run.started 2
  yes '{"type":"clear"}' | head -n 10000 >&7
  rpc_send '{"type":"clear","id":"count"}'

  rpc_await reply 2
  check 'map(select(.type == "reply")) | map(.id) == ["size", "count"]
    and all(.error | test("at most 10000 commands and 64 MiB"))' "$EVENTS"
}

@test "the history of a resume, unless a compaction has replaced it" {
  install_sample '12,$d'
  says r1 user "$(bytes $((1 << 20)))" >line
  for _ in {1..32}; do cat line; done >>"$JOURNAL"
  for depth in answers full; do
    refuses 1 "history is larger than 32 MiB" raider --continue --history "$depth" Go
  done
  raider session show 3f2a >/dev/null

  echo '{"type":"history.compacted","history":[{"type":"message","role":"user","content":"short"}]}' >>"$JOURNAL"
  run -0 raider-journal history 3f2a
  check 'map(.content) == ["short"]'
  run -0 raider-journal history 3f2a --full
  check 'map(.content) == ["short"]'
}

@test "a schema and its value" {
  { echo '{}' && bytes $(((1 << 20) - 2)) ' '; } >schema
  refuses 2 "1 MiB" raider --schema schema Go
  jq -n '{"$ref": "#/$defs/0", "$defs": ([range(501) | {"\(.)": {"$ref": "#/$defs/\(. + 1)"}}] | add + {"501": {}})}' >schema
  refuses 2 '$ref' raider --schema schema Go
  echo '{"items":{"type":"string"}}' >schema
  run ! raider-validate schema </dev/zero
  has "$output" "16 MiB"
  run -1 raider-validate schema <<<"[$(seq -s, 11)]"
  [ "${#lines[@]}" = 10 ]
}

@test "a settings file" {
  bytes $(((1 << 20) + 1)) '#' >.raider.yml
  refuses 3 "1 MiB" raider Go
  { echo env: && seq -f '  A%g: b' 5001; } >.raider.yml
  refuses 3 "more than 5000" raider Go
  echo "a: $(times 65 '[')$(times 65 ']')" >.raider.yml
  refuses 3 "nested too deeply" raider Go

  echo "env: {A: $(bytes 131070)}" >.raider.yml
  refuses 3 ".raider.yml:1: 'env.A' has 128 KiB or more" raider --trust Go
  echo "env: {A: $(bytes 131069)}" >.raider.yml
  run -0 raider --trust tool bash <<<'{"command":"echo ${#A}"}'
  [ "$output" = 131069 ]

  rm .raider.yml
  mkdir .claude
  echo '{"mcpServers":{"a":{"command":"true"}}}' >"$HOME/.claude.json"
  truncate -s $(((256 << 20) + 1)) "$HOME/.claude.json"
  refuses 0 "256 MiB" raider config explain
}

@test "what a grant of trust covers" {
  mkdir -p .raider/tools/data
  tool_script .raider/tools/own own
  truncate -s $(((64 << 20) + 1)) .raider/tools/data/big
  raider trust
  refuses 0 "not trusted" raider Go

  rm .raider/tools/data/big
  (cd .raider/tools/data && seq 4998 | xargs touch)
  raider trust
  refuses 0 "not trusted" raider Go

  rm .raider/tools/data/1
  raider trust
  run -0 raider Go
  lacks "$output" "not trusted"
}

@test "imports, descriptions and a pack's search" {
  mkdir -p .claude/skills/{long,bare}
  echo @1.md >CLAUDE.md
  for n in {1..6}; do echo "@$((n + 1)).md" >"$n.md"; done
  refuses 0 "at most 5 levels" raider --claude Go
  bytes $((1 << 20)) >1.md
  printf '@1.md\n@6.md\n' >CLAUDE.md
  refuses 0 "past 1 MiB already" raider --claude config explain

  printf -- '---\ndescription: %s\n---\nText\n' "$(bytes 1025)" >.claude/skills/long/SKILL.md
  bytes 251 >.claude/skills/bare/SKILL.md
  run -0 --separate-stderr raider --rpc
  check '.[0].commands | map({(.name): (.description | length)}) | add
    | (.long | . > 1000 and . <= 1027) and (.bare | . > 240 and . <= 253)'

  seq 5001 | xargs touch
  echo 'detect: {git-guru: {must: [{file: "**/none"}]}}' >.raider/config.yml
  refuses 0 "the search stopped at a limit" raider config explain
}

# verdict COMMAND OPTION...
verdict() { raider "${@:2}" permissions check bash "$(jq -nc --arg command "$1" '{$command}')"; }

@test "what the policy follows in a command" {
  local guarded=(--dangerously-skip-permissions --deny 'Bash(rm:*)')
  refuses 0 allow: verdict "$(times 8 'echo $(')ls$(times 8 ')')" "${guarded[@]}"
  refuses 0 deny: verdict "$(times 33 'echo $(')ls$(times 33 ')')" "${guarded[@]}"
  refuses 0 allow: verdict "$(times 7 'eval ')ls" "${guarded[@]}"
  refuses 0 deny: verdict "$(times 9 'eval ')ls" "${guarded[@]}"
  refuses 0 deny: verdict "$(times 33 'env ')ls" "${guarded[@]}"

  mkdir {1..9} many
  refuses 0 allow: verdict "cd 1; ls" --permission-mode auto
  refuses 0 ask: verdict "$(printf 'cd %s; ' {1..9}) ls" --permission-mode auto
  (cd many && seq 20001 | xargs touch)
  refuses 0 ask: verdict 'ls many/*' --permission-mode auto
}

@test "what a hook says" {
  hook UserPromptSubmit "head -c 30001 /dev/zero | tr '\0' x"
  hook Stop "head -c $(((4 << 20) + 1)) /dev/zero"
  model_says ok
  unset RAIDER_REPLAY

  run -0 raider --events Go

  check 'map(select(.type == "hook.ran")) | map(.outcome) == ["success", "error"] and (.[0].stdout | length == 2000)'
  has "$(model_heard 0)" "truncated"
}

@test "an agent's report" {
  unset RAIDER_REPLAY
  model_calls agent '{"description":"a","prompt":"b"}'
  model_says "$(bytes 60001)"
  model_says ok

  run -0 raider Go

  has "$(model_heard 2)" truncated
}

@test "a copy for --patch, and a file in its diff" {
  git init -q
  scripts 'call("bash"; {command: "truncate -s 33554433 new"})'
  refuses 1 "32 MiB" raider --patch --dangerously-skip-permissions --sandbox=off Go

  truncate -s $(((4 << 30) + 1)) sparse
  refuses 1 "GiB" raider --patch Go
}
