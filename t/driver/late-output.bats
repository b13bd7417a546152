#!/usr/bin/env bats
# Output that passes a filter, and so arrives after its program has exited.
load ../lib/common
load ../lib/hooks

# For bash: passes stdout on once the shell is gone.
filtered='exec > >(read -r line; while [[ -e /proc/$$/fd/0 ]]; do :; done; echo "$line")'

# mine DESCRIPTION_MEMBERS BODY
mine() {
  executable "$TMP/mine" <<EOF
#!/bin/bash
[ "\$1" = --describe ] && exec echo '{"name":"mine","description":"d","effect":"none"$1}'
$2
EOF
  model_calls mine '{}'
  model_says ok
  run -0 raider --tool "$TMP/mine" Go
}

@test "a tool's result includes it" {
  mine '' "$filtered; echo hello"
  [[ $(model_heard 1) == hello ]]
}

@test "a jsonl tool's result counts when it is late, or lacks its newline beside a child" {
  local result=\''{"type":"tool.result","content":"hello"}'\'
  mine ',"protocol":"jsonl"' "$filtered; echo $result"
  [[ $(model_heard 1) == hello ]]
  mine ',"protocol":"jsonl"' "sleep 300 & printf %s $result"
  [[ $(model_heard 3) == hello ]]
}

@test "a command's result includes it" {
  model_calls bash "$(jq -cn --arg command "$filtered; echo hello; exit 3" '{$command}')"
  model_says ok
  run -0 raider --dangerously-skip-permissions Go
  [[ $(model_heard 1) == $'Exit code 3\nhello' ]]
}

@test "a hook's refusal counts" {
  hook PreToolUse "$filtered; echo '{\"decision\":\"block\",\"reason\":\"not today\"}'" '{"shell":"bash"}'
  model_calls write_file '{"path":"new","content":"x"}'
  model_says ok
  run -0 raider --dangerously-skip-permissions Go
  has "$(model_heard 1)" "not today"
  [[ ! -e new ]]
}

@test "the REPL sends it with a ?CMD" {
  model_says ok
  SHELL=/bin/bash run -0 raider -i <<<"?$filtered; echo hello"
  has "$(model_heard 0)" $'Output:\nhello'
}
