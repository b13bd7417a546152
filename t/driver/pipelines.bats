# raider and its stages in pipelines. docs/loop.bats has those of the manual.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/limits

@test "the canonical stream can be encoded afterwards" {
  model_says "All pass."

  raider --events "Run the tests" | raider-encode --stream-yaml >out.yaml

  run -0 /usr/bin/python3 -c 'import yaml; print(list(yaml.safe_load_all(open("out.yaml")))[-1]["response"])'
  [ "$output" = "All pass." ]
}

@test "a journal gives the document of its last run" {
  model_says "Done."
  raider --json Go >live.json

  raider-encode --json <.raider/sessions/*.jsonl >later.json

  check '.[0] == .[1] and .[0].response == "Done."' live.json later.json
}

@test "a stream into head ends quietly, with the tools stopped and the journal closed" {
  mkfifo out
  model_calls bash '{"command":"echo $$ > pid; exec sleep 300"}'
  start bash -c 'exec raider --stream-json --dangerously-skip-permissions Go >out 2>err'

  { eventually test -s pid && head -n 1; } <out

  wait "$pid" || status=$?
  [ "$status" = 141 ]
  [ ! -s err ]
  is_gone "$(<pid)"
  [ "$(model_requests)" = 1 ]
  check '.[-1] | .type == "run.finished" and .status == "cancelled"' .raider/sessions/*.jsonl
}

@test "a slow reader gets all of a large answer, and the journal does not wait for it" {
  model_says "$(head -c 1000000 /dev/zero | tr '\0' x)"
  recorded() { grep -q run.finished .raider/sessions/*.jsonl; }

  raider Go | { eventually recorded && wc -c >count; }

  [ "$(<count)" = 1000001 ]
}

@test "limit: a reader that never reads ends the run, and then gets all" {
  capped
  scripts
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

@test "events that cannot be written fail the run" {
  model_says ok
  model_says ok

  run -1 bash -c 'raider --events Go >/dev/full'
  has "$output" "No space left"
  run -1 bash -c 'raider --events --no-session Go >/dev/full'
  has "$output" "No space left"
}
