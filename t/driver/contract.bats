# Real runs give every type of event and every reason, and all of it fits share/schema/.
load ../lib/common
load ../lib/schema
load ../lib/rpc
load ../lib/mcp
load ../lib/agents
load ../lib/hooks

@test "one conversation gives each type of event that the schema knows of the driver" {
  git init -q && git -c user.name=T -c user.email=t@example.invalid commit -qm Start --allow-empty
  mkdir -p "$HOME/.raider/"{agents,skills/big}
  printf 'mcp:\n  s: %s\n' "$(stdio_entry)" >"$HOME/.raider/config.yml"
  printf -- '---\ndescription: Big\n---\n%070000d' 0 >"$HOME/.raider/skills/big/SKILL.md"
  printf -- '---\ndescription: Briefed\nskills: big\n---\nHelp.' >"$HOME/.raider/agents/briefed.md"
  hook Stop "echo '{\"systemMessage\":\"noted\"}'"
  model_turn '{"raw":{"status":503,"body":"busy"}}'
  model_turn '{"raw":{"headers":{"Content-Type":"text/event-stream"},"body":"data: {\"choices\":[{\"index\":0,\"delta\":{\"reasoning_content\":\"Hm.\",\"content\":\"Half\"},\"finish_reason\":\"length\"}]}\n\ndata: [DONE]\n\n"}}'
  model_calls mcp__s__grow '{}' task_create '{"subject":"A","description":"a"}' \
    ask_user '{"question":"Which?","options":["x"]}' web_search '{"query":"q"}' \
    enter_worktree '{}' agent "$(spawns Child '{"subagent_type":"briefed"}')" \
    write_file '{"path":"new","content":"x"}' bash '{"command":"echo early; sleep 0.3"}'
  model_says "From the child."
  model_says Done.
  model_says "A summary."
  rpc_start --check true --allow Bash --deny WebSearch --permission-mode default -o retry_delay=0.01 -o input_price=1 -o output_price=1
  send() { printf '%s\n' "$@" | tee -a "$TMP/sent" >&7; }

  send '{"type":"prompt","content":"Go @.","previews":true,"mentions":true,"id":1}'
  rpc_await permission.asked
  send '{"type":"mode","mode":"acceptEdits"}' '{"type":"answer","call":"c1","answer":"session"}'
  rpc_await question.asked
  send '{"type":"answer","call":"c3","text":"x"}' '{"type":"status","id":2}' \
    '{"type":"prompt","content":"/compact","id":3}' '{"type":"clear","id":4}' '{"type":"tools","id":5}' \
    '{"type":"call","name":"list_files","arguments":{"path":"."},"id":6}' '{"type":"trust","id":7}' \
    '{"type":"prompt","content":"/nope","id":8}' '{"type":"stats","id":9}' '{"type":"setup","id":10}' \
    '{"type":"files","query":"n","id":11}' '{"type":"prompt","content":"/rewind r1 conversation","id":12}'
  rpc_end

  local known
  known=$(jq -c '[."$defs".byType.allOf[].if.properties.type.const] - ["session.created", "notice"]' "$REPO/share/schema/events.json")
  run -0 jq -sc "$known + [\"ready\", \"reply\", \"history.cleared\"] - map(.type)" "$EVENTS"
  [ "$output" = "[]" ]
  check 'map(select(.type == "reply" and .error).id) == [8]' "$EVENTS"
  fits_schema rpc:input "$TMP/sent"
  fits_schema rpc:output "$EVENTS"
  fits_schema journal .raider/sessions/*.jsonl
  run -0 --separate-stderr raider-encode --stream-json <"$EVENTS"
  fits_schema stream
}

@test "the schemas refuse a command or a reply of the wrong shape" {
  run ! fits_schema rpc:input <(echo '{"type":"answer","call":"c1","answer":"yes"}')
  has "$output" "'yes' is not one of"
  run ! fits_schema rpc:output <(echo '{"type":"ready","time":1}')
  has "$output" "'engine' is a required"
}

@test "each way to fail has its reason, and a document that fits" {
  fails() { raider --json -o max_retries=0 "$@" >>"$TMP/documents" 2>/dev/null || echo "$?" >>"$TMP/statuses"; }
  mkdir -p "$HOME/.raider/commands"
  echo '!`touch x`' >"$HOME/.raider/commands/shell.md"
  executable "$TMP/exec/raider-supervise" <<<'#!/bin/false'
  model_calls task_list '{}'
  model_turn '{"raw":{"status":400,"body":"no"}}'
  model_calls list_files '{"path":"."}'

  fails --max-iterations 1 Go
  fails Go
  RAIDER_EXEC_PATH=$TMP/exec fails Go
  fails /shell
  RAIDER_ENGINE='' RAIDER_URL='' fails --provider "${MODEL_URL#http://}" Go
  hook UserPromptSubmit 'exit 2'
  fails Go
  hook SessionStart "echo '{\"continue\":false}'"
  fails Go

  check 'map("\(.status) \(.reason)") == ["failed max_iterations", "failed engine_error", "failed error",
    "failed run_setup", "refused provider", "failed hook_blocked", "failed hook_stopped"]' "$TMP/documents"
  check '. == [1, 1, 1, 1, 1, 1, 1]' "$TMP/statuses"
  fits_schema stream:document "$TMP/documents"
}

@test "each way to be stopped has its reason, and a stream that fits" {
  for signal in INT TERM; do
    model_stalls
    start raider --stream-json Go >"$TMP/$signal"
    eventually grep -q running "$TMP/$signal"
    kill "-$signal" "$pid"
    wait "$pid" || true
  done
  raider --rpc <<<$'{"type":"prompt","content":"Go"}\n{"type":"cancel"}' | raider-encode --stream-json >"$TMP/rpc"

  check 'map(select(.type == "run.finished") | "\(.status) \(.reason)")
    == ["cancelled signal", "interrupted signal", "cancelled user_cancel"]' "$TMP"/{INT,TERM,rpc}
  fits_schema stream "$TMP"/{INT,TERM,rpc}
}

@test "what the built-in tools describe, get and print fits the schemas" {
  executable "$TMP/exec/raider-supervise" <<EOF
#!/bin/bash
tee "$TMP/in" | "$BUILD/bin/raider-supervise" | tee "$TMP/out"
EOF
  mkdir -p "$HOME/.raider/commands"
  echo Hello >"$HOME/.raider/commands/hi.md"
  model_calls monitor '{"description":"d","command":"echo line"}' skill '{"skill":"hi"}' \
    ask_user '{"question":"Which?"}' enter_plan_mode '{}' task_create '{"subject":"A","description":"a"}'
  for _ in 1 2 3; do model_says ok; done

  RAIDER_EXEC_PATH=$TMP/exec run -0 raider --dangerously-skip-permissions Go

  check '["job.started", "job.notice", "request.message", "request.ask", "request.mode"] - map(.type) == []' "$TMP/out"
  fits_schema supervise:input "$TMP/in"
  fits_schema supervise:output "$TMP/out"
  fits_schema tool:record "$TMP/out"
  jq '.context // empty' "$TMP/in" >"$TMP/contexts"
  fits_schema tool:context "$TMP/contexts"
  for tool in "$BUILD"/libexec/raider/raider-tool-*; do "$tool" --describe; done >"$TMP/descriptions"
  fits_schema tool "$TMP/descriptions"
}
