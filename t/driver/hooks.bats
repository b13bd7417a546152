# Hooks around a run.
load ../lib/common
load ../lib/schema
load ../lib/hooks
load ../lib/rpc

@test "SessionStart and UserPromptSubmit add context for the model, not for the journal" {
  hook SessionStart 'cat > start.json; echo "branch is main"'
  decides UserPromptSubmit '{"additionalContext":"ticket 12"}'
  hook SessionEnd 'cat > end.json'
  model_says ok

  run -0 --separate-stderr raider --stream-json Go

  has "$(model_heard 0)" "SessionStart hook additional context: branch is main"
  has "$(model_heard 0)" "ticket 12"
  check 'map(select(.type == "message" and .role == "user").content) == ["Go"]' .raider/sessions/*.jsonl
  check '.[0] | .source == "startup" and .model == "scripted" and .permission_mode == "default"
    and .session_id as $id | .transcript_path | endswith($id + ".jsonl")' start.json
  check '.[0].hook_event_name == "SessionEnd"' end.json
  check 'map(select(.type == "hook.ran").outcome) == ["success", "success", "success"] and .[-1].type == "run.finished"'
  fits_schema stream
}

@test "a resume and /clear start the session anew, with their source" {
  hook SessionStart 'jq -r .source >> sources'
  for _ in 1 2 3; do model_says ok; done
  raider One

  printf '{"type":"prompt","content":"%s"}\n' Two /clear Three | raider --rpc --continue

  [ "$(xargs <sources)" = "startup resume clear" ]
}

@test "exit 2 on UserPromptSubmit blocks the prompt" {
  hook UserPromptSubmit 'echo "no secrets, please" >&2; exit 2'
  model_start

  run -1 --separate-stderr raider --stream-json Go

  check '.[-1] | .reason == "hook_blocked" and (.error | test("no secrets"))'
  [ "$(model_requests)" = 0 ]
  fits_schema stream
}

@test "continue: false fails a run at its start" {
  hook SessionStart "echo '{\"continue\":false,\"stopReason\":\"frozen\",\"systemMessage\":\"hello\"}'"
  model_start

  run -1 --separate-stderr raider --stream-json Go

  check '.[-1] | .status == "failed" and .reason == "hook_stopped"'
  check 'map(select(.type == "hook.message") | [.kind, .text]) == [["system", "hello"], ["stopped", "frozen"]]'
  fits_schema stream
}

@test "a Stop hook sends the answer back, at most eight times" {
  capped
  hook Stop 'jq .stop_hook_active >> active; echo "run the tests" >&2; exit 2'
  for round in {1..9}; do model_says "answer $round"; done

  run -0 --separate-stderr raider Go

  [ "$output" = "answer 9" ]
  has "$(model_heard 1)" "run the tests"
  [ "$(head -n 2 active | xargs)" = "false true" ]
}

@test "PreCompact runs before a compaction" {
  hook PreCompact 'cat > compact.json' '{}' manual
  model_says first
  model_says summary
  raider One

  run -0 raider --continue /compact the API

  check '.[0] | .trigger == "manual" and .custom_instructions == "the API"' compact.json
}

@test "SessionStart runs after a compaction, and the very next request has its context" {
  hook SessionStart 'echo after-compaction' '{}' compact
  model_says first
  model_says summary
  model_says second
  model_turn '{"raw":{"status":400,"body":"{\"error\":{\"code\":\"context_length_exceeded\"}}"}}'
  model_says 'summary again'
  model_says third

  printf '{"type":"prompt","content":"%s"}\n' One /compact "$(printf 'Two %.0s' {1..500})" Three | raider --rpc

  lacks "$(<"$MODEL/0.json")" after-compaction
  has "$(<"$MODEL/2.json")" after-compaction
  has "$(model_heard 5)" after-compaction
}

@test "a hook that is missing, floods, hangs or never reads is named, and the run goes on" {
  capped
  hook UserPromptSubmit /no/such/hook '{"args":[]}'
  hook SessionStart yes
  hook UserPromptSubmit 'echo $$ > pid; exec sleep 300' '{"timeout":0.3}'
  hook UserPromptSubmit 'exit 0'
  hook UserPromptSubmit 'echo "{not json}"'
  hook UserPromptSubmit '' '{"type":"prompt"}'
  hook Stop 'sh /no/such/script'
  model_says ok

  run -0 --separate-stderr raider --stream-json < <(head -c 300000 /dev/zero | tr '\0' x)

  check 'map(select(.type == "hook.ran").outcome) == ["error", "skipped", "error", "timeout", "success", "error", "error"]'
  check 'any(.type == "hook.message" and (.text | test("/no/such/hook.*settings.json")))'
  is_gone "$(<pid)"
  fits_schema stream
}

@test "each hook's duration is its own" {
  mkfifo meeting
  hook Stop 'echo met > meeting'
  hook Stop 'sleep 300' '{"timeout":0.1}'
  hook Stop 'cat meeting; sleep 0.5'
  model_says ok

  run -0 --separate-stderr raider --stream-json Go

  check 'map(select(.type == "hook.ran").duration_ms) | .[0] < .[2] and .[1] == 100'
}

@test "hooks of one event run side by side, and the same command only once" {
  mkfifo meeting
  hook Stop 'cat meeting >> log'
  hook Stop 'echo met > meeting'
  hook Stop 'echo met > meeting'
  model_says ok

  run -0 raider Go

  [ "$(<log)" = met ]
}

@test "an async hook is not awaited, and its context comes with the next prompt" {
  mkfifo go
  decides SessionEnd '{}'
  hook SessionStart 'cat go' '{"async":true}'
  model_says one
  model_says two
  rpc_start
  rpc_send '{"type":"prompt","content":"One"}'
  rpc_await run.finished
  echo "late news" >go
  rpc_await hook.ran 2
  rpc_send '{"type":"prompt","content":"Two"}'
  rpc_end

  has "$(model_heard 1)" "late news"
}

@test "a hook has no key, and ends with the driver even at kill -9" {
  hook SessionStart 'env > environment; echo $$ > pid; exec sleep 300'
  model_start
  OPENAI_API_KEY=sk-test-0123456789 start raider Go
  eventually test -s pid

  kill -KILL "$pid"

  eventually is_gone "$(<pid)"
  lacks "$(<environment)" 0123456789
  has "$(<environment)" "CLAUDE_PROJECT_DIR=$ROOT"
}

@test "a project's hook waits for trust, and again after it has changed" {
  mkdir .raider
  printf 'hooks:\n  Stop:\n    - hooks:\n        - command: touch %s\n' first >.raider/config.yml
  for _ in 1 2 3; do model_says ok; done

  run -0 raider Go
  [ ! -e first ]
  has "$output" "raider trust"

  raider trust
  raider Go
  [ -e first ]

  sed -i s/first/second/ .raider/config.yml
  raider Go
  [ ! -e second ]
}

LONG='{"command":"echo $$ > tool; exec sleep 300"}'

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
