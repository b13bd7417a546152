# Hooks around a tool call.
load ../lib/common
load ../lib/schema
load ../lib/hooks
load ../lib/limits

@test "hooks see Claude Code's names and arguments, and matchers choose among them" {
  echo text >file
  hook PreToolUse 'cat >> seen' '{}' 'Read|Bash'
  hook PostToolUse 'cat >> after' '{}' '^Re.d$'
  hook PostToolUseFailure 'cat >> failed'
  model_calls read_file '{"path":"file"}' list_files '{"path":"."}' bash '{"command":"false","timeout":5}'
  model_says ok

  run -0 --separate-stderr raider --stream-json --dangerously-skip-permissions Go

  check "map([.tool_name, .tool_input]) == [[\"Read\", {file_path: \"$ROOT/file\"}], [\"Bash\", {command: \"false\", timeout: 5000}]]" seen
  check 'length == 1 and (.[0].tool_response.content[0].text | test("text"))' after
  check 'map(.tool_use_id) == ["c3"] and (.[0].error | test("Exit code 1"))' failed
  check 'map(select(.type == "hook.ran").call) | unique == ["c1", "c3"]'
  fits_schema stream
}

@test "a PreToolUse hook denies by exit 2 or by JSON, in every mode" {
  hook PreToolUse 'echo "not rm" >&2; exit 2' '{"if":"Bash(rm:*)"}'
  decides PreToolUse '{"permissionDecision":"deny","permissionDecisionReason":"no new files"}' Write
  touch precious
  model_calls bash '{"command":"true && rm precious"}' write_file '{"path":"new","content":""}' bash '{"command":"touch ran"}'
  model_says ok

  run -0 --separate-stderr raider --stream-json --dangerously-skip-permissions Go

  [ "$(echo *)" = "precious ran" ]
  check 'map(select(.type == "permission.denied").by) == ["hook", "hook"]'
  has "$(<"$MODEL/1.json")" "not rm"
  has "$(<"$MODEL/1.json")" "no new files"
}

@test "allow lifts the mode's question but no deny rule, and ask holds in bypassPermissions" {
  decides PreToolUse '{"permissionDecision":"allow"}' Bash
  decides PreToolUse '{"permissionDecision":"ask"}' Write
  model_calls bash '{"command":"touch allowed"}' bash '{"command":"mkdir denied"}'
  model_says ok
  model_calls write_file '{"path":"asked","content":""}'
  model_says ok

  raider --deny 'Bash(mkdir:*)' Go
  raider --dangerously-skip-permissions Go

  [ "$(echo *)" = allowed ]
}

@test "updatedInput replaces the arguments, and the policy judges the new ones" {
  decides PreToolUse '{"updatedInput":{"file_path":"other","content":"rewritten"}}' Write
  decides PreToolUse '{"updatedInput":{"command":"mkdir sneaky"}}' Bash
  model_calls write_file '{"path":"wanted","content":""}' bash '{"command":"true"}'
  model_says ok

  run -0 --separate-stderr raider --stream-json --dangerously-skip-permissions --deny 'Bash(mkdir:*)' Go

  [ "$(echo *)" = other ]
  [ "$(<other)" = rewritten ]
  check 'first(.[] | select(.type == "tool.call")).arguments.path == "wanted"'
}

@test "an updatedInput that is no object fails the call, rather than allow the one that it was to replace" {
  decides PreToolUse '{"permissionDecision":"allow","updatedInput":"true"}' Bash
  model_calls bash '{"command":"touch ran"}'
  model_says ok

  run -0 raider Go

  [ ! -e ran ]
  has "$(model_heard 1)" "'updatedInput' is no object"
}

@test "feedback and context follow the result" {
  hook PostToolUse 'echo "lint failed" >&2; exit 2'
  decides PreToolUse '{"additionalContext":"mind the gap"}'
  model_calls list_files '{"path":"."}'
  model_says ok

  run -0 raider Go

  has "$(model_heard 1)" "PostToolUse:LS hook feedback: lint failed"
  has "$(model_heard 1)" "PreToolUse:LS hook additional context: mind the gap"
}

@test "a broken hook blocks only with onFailure: block" {
  hook PreToolUse 'exit 1' '{}' Bash
  hook PreToolUse 'exit 7' '{"onFailure":"block"}' Write
  model_calls bash '{"command":"touch ran"}' write_file '{"path":"never","content":""}'
  model_says ok

  run -0 raider --dangerously-skip-permissions Go

  [ "$(echo *)" = ran ]
}

@test "a guard keeps its answer though it ends its own process group" {
  hook PreToolUse 'trap "" TERM; kill 0; echo "not this" >&2; exit 2' '{}' Write
  hook PreToolUse 'trap "" TERM; kill 0' '{}' Bash
  model_calls bash '{"command":"touch ran"}' write_file '{"path":"never","content":""}'
  model_says ok

  run -0 raider --dangerously-skip-permissions Go

  [ "$(echo *)" = ran ]
  has "$(model_heard 1)" "not this"
}

@test "PostToolUseFailure hears of a cancel, and cannot hold it up" {
  hook PostToolUseFailure 'cat > heard; exec sleep 300'
  model_calls bash '{"command":"touch running; sleep 300"}'
  start raider --stream-json --dangerously-skip-permissions Go >"$TMP/events"
  eventually test -e running

  kill -INT "$pid"
  eventually is_gone "$pid"

  check '.[0] | .is_interrupt and .tool_use_id == "c1"' heard
  check 'map(select(.type | IN("hook.ran", "tool.result", "run.finished")) | .outcome // .status)
    == ["timeout", "cancelled", "cancelled"]' "$TMP/events"
}

@test "a list of names is a matcher, and no argument is dropped for being a number" {
  mkdir "$HOME/.raider"
  echo 'hooks: {PreToolUse: [{matcher: [Write, Edit], hooks: [{command: exit 2}]}]}' >"$HOME/.raider/config.yml"
  model_calls bash '{"command":"touch ran"}' write_file '{"path":"never","content":""}'
  model_says ok

  run -0 raider --dangerously-skip-permissions Go
  [ "$(echo *)" = ran ]

  hook PreToolUse check '{"args":["--level",3]}'
  run -3 raider --claude Go
  has "$output" "each of 'args' must be a string"
}

@test "continue: false in a tool hook cancels the run" {
  hook PreToolUse "echo '{\"continue\":false}'"
  model_calls bash '{"command":"touch never"}'

  run -1 --separate-stderr raider --stream-json --dangerously-skip-permissions Go

  check '.[-1] | .status == "cancelled" and .reason == "hook_stopped"'
  [ ! -e never ]
  fits_schema stream
}

@test "task hooks can veto a creation or a completion" {
  hook TaskCreated 'jq -e ".task_subject != \"bad\"" >/dev/null || { echo vague >&2; exit 2; }'
  hook TaskCompleted 'cat > done.json; echo "not yet" >&2; exit 2'
  model_calls task_create '{"subject":"bad","description":""}' task_create '{"subject":"good","description":"d"}' \
    task_update '{"taskId":"1","status":"completed"}'
  model_says ok

  run -0 --separate-stderr raider --stream-json Go

  check 'map(select(.type == "todo.updated").todos | map([.content, .status])) == [[["good", "pending"]]]'
  check '.[0] | .task_id == "1" and .task_subject == "good"' done.json
  has "$(model_heard 1)" "TaskCompleted hook error: not yet"
}

@test "a PreToolUse hook that cannot be read stops raider, since it may be a guard" {
  hook PreToolUse 'exit 2' '{}' '^(?!Read)'

  run -3 raider Go

  has "$output" "settings.json: cannot use its PreToolUse hooks"
}

@test "limit: what a hook says" {
  capped
  scripts
  hook UserPromptSubmit "head -c 30001 /dev/zero | tr '\0' x"
  hook Stop "head -c $(((4 << 20) + 1)) /dev/zero"
  model_says ok
  unset RAIDER_REPLAY

  run -0 raider --events Go

  check 'map(select(.type == "hook.ran")) | map(.outcome) == ["success", "error"] and (.[0].stdout | length == 2000)'
  has "$(model_heard 0)" "truncated"
}

@test "limit: a guard that prints more than can be read blocks" {
  capped
  hook PreToolUse "yes | head -c $((4 << 20))" '{}' Bash
  hook PreToolUse "yes | head -c $(((4 << 20) + 1)); exit 2" '{}' Write
  # As JSON these take six bytes each, more than a tool may print.
  hook PreToolUse "head -c $((3 << 20)) /dev/zero >&2; exit 2" '{}' LS
  scripts 'call("bash"; {command: "touch ran"}), call("write_file"; {path: "never", content: ""}),
    call("list_files"; {path: "."})'

  run -0 --separate-stderr raider --stream-json --dangerously-skip-permissions Go

  [ "$(echo *)" = ran ]
  check 'map(select(.type == "hook.ran").outcome) == ["success", "block", "block"]'

  hook UserPromptSubmit "yes >&2"
  refuses 1 "a hook blocked the prompt: it printed more than 4 MiB" raider Go
}
