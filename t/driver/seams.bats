# Where the driver's parts meet: ends of runs, subagents, hooks, flags on the wrong command.
load ../lib/common
load ../lib/agents
load ../lib/hooks
load ../lib/rpc

LONG='{"command":"echo $$ > tool; exec sleep 300"}'

agent_at_work() {
  for_prompt Parent model_calls agent "$(spawns Child)"
  for_prompt Child model_calls bash "$LONG"
  start raider --dangerously-skip-permissions --stream-json Parent >"$TMP/out"
  eventually test -s tool
  JOURNAL=$(grep -l '"parent"' .raider/sessions/*.jsonl)
}

@test "an agent whose caller is killed records its end at once" {
  agent_at_work

  kill -KILL "$pid"

  eventually grep -q run.finished "$JOURNAL"
  check '.[-1].status == "interrupted"' "$JOURNAL"
  eventually is_gone "$(<tool)"
}

@test "SIGTERM interrupts an agent; it has not failed" {
  agent_at_work

  kill -TERM "$pid"
  wait "$pid" || true

  check 'any(.type == "agent.finished" and (.status | IN("interrupted", "cancelled")))' "$TMP/out"
  check '.[-1].type == "run.finished"' "$JOURNAL"
}

@test "a limit given with -o holds for the agents of an agent" {
  for_prompt Top model_calls agent "$(spawns Middle)"
  for_prompt Middle model_calls agent "$(spawns Bottom)"
  for name in Bottom Middle Top; do for_prompt "$name" model_says ok; done

  run -0 raider -o max_agent_depth=2 Top

  requests_of Bottom | jq -e '.[0].tools | length > 0 and all(.function.name != "agent")'
}

@test "an agent has its caller's hooks, whatever has become of their file" {
  hook PreToolUse 'if grep -q forbidden; then exit 2; fi'
  for_prompt Parent model_calls bash '{"command":"rm ~/.claude/settings.json"}' agent "$(spawns Child)"
  for_prompt Child model_calls bash '{"command":"touch forbidden"}'
  for name in Child Parent; do for_prompt "$name" model_says ok; done

  run -0 raider --dangerously-skip-permissions Parent

  [ ! -e forbidden ]
  has "$(last_heard Child)" blocked
}

@test "a running agent follows its caller into plan mode" {
  mkfifo gate
  for_prompt Parent model_calls agent "$(spawns Child)"
  for_prompt Child model_calls bash '{"command":"touch tool; cat gate"}'
  for_prompt Child model_calls bash '{"command":"touch late"}'
  for name in Child Parent; do for_prompt "$name" model_says ok; done
  rpc_start --dangerously-skip-permissions
  rpc_send '{"type":"prompt","content":"Parent"}'
  eventually test -e tool

  rpc_send '{"type":"mode","mode":"plan"}'
  rpc_await permission.mode
  echo >gate
  rpc_end

  [ ! -e late ]
  has "$(last_heard Child)" "plan mode only reads"
}

@test "an agent's retries are shown" {
  model_calls agent "$(spawns Child)"
  model_turn '{"raw":{"status":503,"body":"busy"}}'
  model_says ok
  model_says ok

  run -0 raider -o retry_delay=0.01 Parent

  has "$output" "agent_1: "
  has "$output" "trying again"
}

@test "a message for a run that is cancelled does not reach a later one" {
  model_calls bash "$LONG"
  model_says ok
  rpc_start --dangerously-skip-permissions
  rpc_send '{"type":"prompt","content":"One"}'
  eventually test -s tool

  rpc_send '{"type":"steer","content":"Delete it all"}' '{"type":"cancel"}' '{"type":"prompt","content":"Two"}'
  rpc_end

  lacks "$(<"$MODEL/1.json")" "Delete it all"
  check 'any(.type == "notice" and (.text | test("Delete it all")))' "$EVENTS"
}

@test "SessionEnd runs once when a signal ends --rpc" {
  hook SessionEnd 'echo end >> ends'
  model_calls bash "$LONG"
  rpc_start --dangerously-skip-permissions
  rpc_send '{"type":"prompt","content":"One"}'
  eventually test -s tool

  kill -INT "$pid"
  wait "$pid" || true

  [ "$(<ends)" = end ]
}

@test "the answer or document is out before a SessionEnd hook has ended, and the hook is heard" {
  mkfifo gate
  hook SessionEnd "cat gate; echo '{\"systemMessage\":\"farewell\"}'"
  for format in --no-color --json; do
    model_says "The answer."
    start raider "$format" Go >"$TMP/out$format" 2>"$TMP/err"

    eventually grep -q "The answer." "$TMP/out$format"
    echo >gate
    wait "$pid"

    has "$(<"$TMP/err")" farewell
  done
}

@test "what SessionStart said outlasts a blocked first prompt" {
  hook SessionStart 'echo "We use tabs"'
  hook UserPromptSubmit 'if grep -q Bad; then exit 2; fi'
  model_says ok

  run -0 raider --rpc < <(printf '{"type":"prompt","content":"%s"}\n' Bad Good)

  has "$(model_heard 0)" "We use tabs"
}

@test "a skill that waits for its paths shows up in a worktree too" {
  mkdir -p .claude/skills/py src
  printf -- '---\ndescription: For Python\npaths: "src/*.py"\n---\nBody' >.claude/skills/py/SKILL.md
  touch src/a.py
  git init -q && git add src && git -c user.name=T -c user.email=t@example.invalid commit -qm Start
  model_calls enter_worktree '{}'
  model_calls read_file '{"path":"src/a.py"}'
  model_says ok

  run -0 raider --permission-mode acceptEdits Go

  has "$(model_heard 2)" "- py: For Python"
}

@test "a skill's shell line that outlasts its time fails the skill" {
  mkdir -p .raider/commands
  echo 'Slow: !`sleep 300`' >.raider/commands/slow.md
  executable "$TMP/bash" <<EOF
#!/bin/bash
# The built-in tool, with a shorter patience.
[ "\$1" = --describe ] && exec "$BUILD/libexec/raider/raider-tool-bash" --describe
exec "$BUILD/libexec/raider/raider-tool-bash" < <(head -n 1 | jq -c '.timeout = 1')
EOF
  model_says ok

  run -1 --separate-stderr raider --json --trust --tool "$TMP/bash" --allow Bash /slow

  check '.[0] | .reason == "run_setup" and (.error | test("Stopped at the timeout"))'
}

@test "events that cannot be written fail the run" {
  model_says ok
  model_says ok

  run -1 bash -c 'raider --events Go >/dev/full'
  has "$output" "No space left"
  run -1 bash -c 'raider --events --no-session Go >/dev/full'
  has "$output" "No space left"
}

@test "a command refuses a flag that it would ignore" {
  model_says ok
  raider Go
  local journal=(.raider/sessions/*.jsonl)

  run -2 raider session rm "$(basename "${journal[0]}" .jsonl)" --dry-run
  [ -e "${journal[0]}" ]
  run -2 raider tool write_file --dry-run <<<'{"path":"new","content":""}'
  [ ! -e new ]
  run -2 raider config migrate --revoke
  run -2 raider tool --json
  run -2 raider --export-skill --json
  run -2 raider doctor --stream-json
  has "$output" "'doctor' has no events"
}

@test "an unknown fallback engine is a configuration error" {
  model_start
  run -3 --separate-stderr raider --json --fallback nope:model Go

  [ -z "$output" ]
  has "${stderr?}" "unknown engine 'nope'"
}

@test "raider tool marks the tools that a run would not offer" {
  has "$(raider tool | grep '^perl_eval')" "not offered"
  lacks "$(raider --perl tool | grep '^perl_eval')" "not offered"
  lacks "$(raider tool | grep '^task_list')" "not offered"
}

@test "piped input follows a skill's text, and is none of its arguments" {
  mkdir -p .raider/commands
  echo 'Review [$ARGUMENTS]' >.raider/commands/review.md
  model_says ok

  run -0 raider /review main <<<"the diff"

  has "$(model_heard 0)" $'Review [main]\n\n<stdin>\nthe diff\n</stdin>'
}

@test "a tool's error reaches the model without the program's name" {
  model_calls list_files '{"path":"missing"}'
  model_says ok

  run -0 raider Go

  has "$(model_heard 1)" missing
  lacks "$(model_heard 1)" raider-tool
}
