# raider and its stages in pipelines. docs/loop.bats has those of the manual.
load ../lib/common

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
