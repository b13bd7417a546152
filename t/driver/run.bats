# The one-shot run: options, engine choice, documents and exit statuses.
load ../lib/common
load ../lib/schema

@test "stdout has the answer and nothing else; stderr names the session" {
  model_says "Hello there."

  run -0 --separate-stderr raider Say hello

  [ "$output" = "Hello there." ]
  has "$stderr" "$(basename .raider/sessions/*.jsonl .jsonl)"
  has "$(model_heard 0)" "Say hello"
}

@test "a coding task: find the bug, edit, rerun the test" {
  cp -R "$REPO/share/examples/demo/project/." .
  model_calls bash '{"command":"./check"}' read_file '{"path":"average"}'
  model_calls edit_file '{"path":"average","old_string":"($# + 1)","new_string":"$#"}'
  model_calls bash '{"command":"./check"}'
  model_says "Fixed."

  run -0 --separate-stderr raider --json --dangerously-skip-permissions "Fix it"

  check '.[0] | .status == "completed" and .response == "Fixed." and .version == 1
    and (.metrics | .raids == 1 and .iterations == 4 and .tool_calls == 4)
    and (.metrics.usage | .calls == 4 and .input_tokens == 40 and .models.scripted.output_tokens == 20)'
  has "$(cat "$MODEL/1.json")" "FAIL: the average"
  [ "$(model_heard 3)" = PASS ]
}

@test "the demo fixes its project with a scripted model, and says so" {
  run -0 "$REPO/share/examples/demo/run"

  has "$output" "scripted"
  has "$output" "edit_file"
  [ "${lines[-1]}" = PASS ]
}

@test "the stream has the events in order, and they fit the schema" {
  model_calls list_files '{"path":"."}'
  model_says "Empty."

  run -0 --separate-stderr raider --stream-json Look

  check 'map(.type) == ["run.started", "run.state", "model.usage", "tool.call", "tool.result",
    "model.usage", "message", "run.state", "run.finished"] and map(.seq) == [range(1; 10)]'
  check '.[0] | .run == "r1" and .cwd == $ENV.HOME[:-4] + "project" and .permission_mode == "default"
    and .engine == "openai" and .model == "scripted" and .tools[:2] == ["list_files", "read_file"]'
  check '.[0].session == .[-1].session.id'
  fits_schema stream
  fits_schema journal .raider/sessions/*.jsonl
}

@test "--no-session leaves nothing behind" {
  model_says ok

  run -0 raider --no-session --json Hi

  check '.[0] | has("session") | not'
  [ -z "$(find . "$TMPDIR" -mindepth 1)" ]
}

@test "-r sets the root and -M replaces the persona" {
  mkdir elsewhere && touch elsewhere/marker
  model_calls list_files '{"path":"."}'
  model_says ok

  run -0 raider -r elsewhere -M "Speak like a pirate." Hi

  has "$(model_heard 1)" marker
  check '.[0].messages[0].content | startswith("Speak like a pirate.") and (test("You are raider") | not)' "$MODEL/0.json"
  [ -d elsewhere/.raider/sessions ]
}

@test "--max-iterations fails the run with its reason" {
  for _ in 1 2 3; do model_calls list_files '{"path":"."}'; done

  run -1 --separate-stderr raider --json --max-iterations 2 Loop

  check '.[0] | .status == "failed" and .reason == "max_iterations"'
  [ "$(model_requests)" = 2 ]
}

@test "a provider's error is exit 1, said once" {
  model_turn '{"raw":{"status":400,"body":"{\"error\":{\"message\":\"no such model\"}}"}}'

  run -1 --separate-stderr raider Hi

  [ -z "$output" ]
  [ "$(grep -c "no such model" <<<"$stderr")" = 1 ]
}

@test "without a key it says which variable to set" {
  model_turn '{"raw":{"status":401,"body":"no key"}}'
  unset RAIDER_ENGINE RAIDER_MODEL

  run -1 --separate-stderr raider Hi

  has "$stderr" ANTHROPIC_API_KEY
}

@test "the first key in the environment picks the engine and its default model" {
  model_says one
  model_says two
  unset RAIDER_ENGINE RAIDER_MODEL

  OPENAI_API_KEY=openai-key run -0 raider Hi
  OPENAI_API_KEY=openai-key ANTHROPIC_API_KEY=anthropic-key RAIDER_URL=$MODEL_URL run -0 raider Hi

  check '.[0].authorization == "Bearer openai-key" and .[1]["x-api-key"] == "anthropic-key"
    and (.[1] | tostring | test("openai-key") | not)' "$MODEL"/[01].headers
  check 'map(.model) == ["mock", "claude-haiku-5-5"]' "$MODEL"/[01].json
}

@test "flags win over -o, and -o over the environment" {
  model_says ok

  RAIDER_ENGINE=anthropic RAIDER_URL=nonsense OPENAI_API_KEY=from-env \
    run -0 raider -m flag -o model=option -o engine=openai -o url="$MODEL_URL/v1" -k from-flag -o temperature=0.2 Hi

  check '.[0] | .model == "flag" and .temperature == 0.2' "$MODEL/0.json"
  check '.[0].authorization == "Bearer from-flag"' "$MODEL/0.headers"
}

@test "RAIDER_REPLAY plays a recorded session again" {
  model_calls bash '{"command":"echo ran >> log"}'
  model_says "Recorded."
  raider --dangerously-skip-permissions Go

  RAIDER_REPLAY=$(echo .raider/sessions/*.jsonl) run -0 --separate-stderr raider --dangerously-skip-permissions Go

  [ "$output" = Recorded. ]
  [ "$(wc -l <log)" = 2 ]
  [ "$(model_requests)" = 2 ]
}

@test "a usage error is exit 2, with no document and no session" {
  model_start
  local words
  for words in "" "--nope Hi" "-o bare Hi" "--json --yaml Hi" "--json=2 Hi" "--max-iterations x Hi" \
    "--permission-mode lax Hi" "--permission-mode plan --dangerously-skip-permissions Hi" \
    "-r missing Hi" "--json -m" "--rpc Hi" "--deny= Hi"; do
    # shellcheck disable=SC2086
    run -2 --separate-stderr raider $words
    [ -z "$output" ]
    has "$stderr" "raider: "
  done
  [ ! -e .raider ]
}

@test "an unknown engine is exit 3 and lists the known ones" {
  model_start
  run -3 --separate-stderr raider --json -e nope Hi

  [ -z "$output" ]
  has "$stderr" "anthropic"
}

@test "only the =N form is a version, and words behind -- are never a subcommand" {
  model_says ok
  model_says ok

  run -0 raider --json 2 apples
  run -0 raider -- tool --help

  has "$(model_heard 0)" "2 apples"
  has "$(model_heard 1)" "tool --help"
}

@test "--version names the driver and the engine" {
  run -0 raider --version

  [[ $output =~ ^raider\ [0-9.]+\ \(raider-engine\ [0-9.]+\)$ ]]
}

@test "every option of --help is in the manual" {
  local option
  run -0 raider --help
  has "$output" --permission-mode
  while read -r option; do
    has "$(cat "$REPO/man/raider.1.md")" "$option"
  done < <(grep -oE -- '--[a-z-]+' <<<"$output" | sort -u)
}

@test "twenty runs at once get twenty whole sessions" {
  local pids=()
  for _ in {1..20}; do model_says ok; done
  for _ in {1..20}; do
    raider Hi >/dev/null 2>&1 &
    pids+=($!)
  done
  for pid in "${pids[@]}"; do wait "$pid"; done

  check 'map(select(.type == "run.finished" and .status == "completed")) | length == 20' .raider/sessions/*.jsonl
  check 'map(select(.type == "session.created").id) | unique | length == 20' .raider/sessions/*.jsonl
}

@test "limit: retries, and those after silence" {
  capped
  for _ in {1..5}; do model_turn '{"raw":{"status":503}}'; done
  run -1 --separate-stderr raider --events -o retry_delay=0 Go
  check 'map(.attempt // empty) == [1, 2, 3, 4]'

  for _ in {1..3}; do model_stalls; done
  run -1 --separate-stderr raider --events -o retry_delay=0 -o user_agent_timeout=0.05 Go
  check 'map(.attempt // empty) == [1, 2]'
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
