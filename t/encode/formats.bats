#!/usr/bin/env bats
# raider-encode's machine formats.
load ../lib/common
load ../lib/events
load ../lib/schema

@test "JSON, MessagePack, YAML 1.1 and YAML 1.2 carry the same values and types" {
  /usr/bin/python3 "$REPO/t/lib/encodings.py" 1 400
}

@test "the document is one indented object with sorted keys" {
  run -0 raider-encode --json=1 < <(whole_run)

  [ "$output" = '{
  "elapsed": 0.5,
  "response": "the answer",
  "status": "completed",
  "version": 1
}' ]
  fits_schema stream:document
}

@test "YAML is for reading too: bare words, blocks of text and short numbers" {
  run -0 raider-encode --stream-yaml < <(event sample '"role":"assistant","content":"one\ntwo"')

  [ "$output" = '---
content: |-
  one
  two
role: assistant
seq: 1
time: 1790000002.4
type: sample
version: 1' ]
}

@test "--value encodes any one JSON value" {
  run -0 raider-encode --value --yaml <<<'{"no": [1.0, {}]}'
  [ "$output" = $'---\n"no":\n  - 1.0\n  - {}' ]

  run -2 raider-encode --value --text <<<1
}

@test "the stream counts within each run and leaves out what version 1 lacks" {
  run -0 raider-encode --stream-json < <(
    whole_run
    event history.cleared
    run_starts
    event history.compacted '"history":[{"type":"message"}],"before":9'
    event later.type '"kept":true'
  )

  fits_schema stream
  check 'map(.type) == ["run.started", "run.state", "tool.call", "tool.result", "message",
      "run.state", "run.finished", "run.started", "run.state", "history.compacted", "later.type"]
    and map(.seq) == [range(1; 8), range(1; 5)] and .[-2].before == 9 and .[-1].kept'
}

@test "--deltas adds the deltas" {
  run -0 raider-encode --stream-json --deltas < <(whole_run)
  check '.[4] | .type == "message.delta" and .seq == 5 and .content == "the answer"'
}

@test "a result is cut after 1000 characters, not bytes" {
  capped
  local full
  full=$(printf '⛵%.0s' {1..1000})

  run -0 raider-encode --stream-json < <(tool_result c1 "$full" && tool_result c2 "${full}x")

  check 'map([.size, .truncated, .content == "⛵" * 1000]) == [[1000, false, true], [1001, true, true]]'
}

@test "a journal gives the same stream and document as its run did" {
  whole_run | raider-journal tee >"$TMP/copy"

  for format in --stream-json --json; do
    diff <(raider-encode $format <"$TMP/copy") <(cat .raider/sessions/*.jsonl | raider-encode $format)
  done
  run -0 raider-encode --json < <(cat .raider/sessions/*.jsonl)
  check '.[0].response == "the answer" and (.[0].session.path | startswith("'"$ROOT"'/.raider/"))'
}

@test "the document of a journal that was moved names where it is now" {
  cp "$REPO/t/cases/journal-v1.jsonl" 20261028-091500-3f2a.jsonl
  run -0 raider-encode --json <20261028-091500-3f2a.jsonl
  check '.[0].session.path == "'"$ROOT"'/20261028-091500-3f2a.jsonl"'
}

@test "in a journal, a run without an end is interrupted and a damaged line is skipped" {
  run -0 --separate-stderr raider-encode --stream-json < <(cat "$REPO/t/cases/journal-v1.jsonl" && printf '{"se')

  fits_schema stream
  check 'map(select(.type == "run.finished") | [.status, .elapsed, .response[:10]])
    == [["completed", 2.293, "A greeting"], ["interrupted", 4.601, null]]'
  has "$stderr" "damaged line 21"
  run -0 raider-encode --json <"$REPO/t/cases/journal-v1.jsonl"
  check 'map(.status) == ["interrupted"]'
}

@test "a bare turn of the engine ends like a run" {
  run -0 raider-encode --json <<<'{"type":"message","role":"assistant","content":"hi"}
    {"type":"turn.finished","stop":"answer"}'
  check '.[0] | .status == "completed" and .response == "hi"'

  run -0 raider-encode --stream-json <<<'{"type":"turn.failed","reason":"engine_error","error":"no key"}'
  fits_schema stream
  check 'map([.type, .status, .error]) == [["run.finished", "failed", "no key"]]'
}

@test "events that break off give no document, not an earlier one" {
  run -1 --separate-stderr raider-encode --json < <(whole_run && run_starts)
  [ -z "$output" ]
  has "$stderr" "ended in the middle of a run"
}

@test "--events copies each line as it is" {
  whole_run >"$TMP/events"
  run -0 --separate-stderr raider-encode --events --trace <"$TMP/events"
  [ "$output" = "$(<"$TMP/events")" ]
  has "$stderr" "bash  ls  ok"
}

@test "empty input prints nothing in any format" {
  for format in --{,stream-}{json,msgpack,yaml} --text --events; do
    run -0 raider-encode "$format"
    [ -z "$output" ]
  done
}

@test "a BOM, CRLF, blank lines and a missing last newline change nothing" {
  diff <(whole_run | raider-encode --stream-json) \
    <({ printf '\xef\xbb\xbf' && whole_run | sed 's/$/\r\n/' | head -c -3; } | raider-encode --stream-json)
}

@test "a malformed line is named, after the events before it" {
  run -1 --separate-stderr raider-encode --stream-json < <(run_starts && echo '[1]')
  check 'length == 2'
  has "$stderr" "raider-encode: line 4: not a JSON object"
}

@test "no format, two formats or an unknown version is exit 2" {
  for words in '' '--json --yaml' '--text --stream-json' --json=2 --stream-yaml=x '--json 1'; do
    # shellcheck disable=SC2086
    run -2 --separate-stderr raider-encode $words < <(whole_run)
    [ -z "$output" ]
    has "$stderr" "raider-encode: "
  done
}

@test "each event is written as it comes, and a first INT does not lose the end" {
  start_fed raider-encode --stream-yaml
  run_starts >&"$feed"
  eventually grep 'state: running' "$TMP/out"

  kill -INT "$pid"
  run_answers >&"$feed"
  end_feed
  wait "$pid"

  grep 'type: run.finished' "$TMP/out"
}

@test "it ends quietly when its reader has had enough" {
  run -141 bash -c 'yes "$1" | raider-encode --stream-json | head -n 1; exit "${PIPESTATUS[1]}"' - "$(event tick)"
  check 'map(.seq) == [1]'
}

@test "a slow reader gets a 1 MB answer whole, and warnings only on stderr" {
  local answer
  answer=$(printf '%1000000s' x)
  { run_starts && event notice '"text":"mind this"' && run_answers "$answer"; } >"$TMP/events"

  raider-encode --json --trace <"$TMP/events" 2>"$TMP/err" | dd bs=64 status=none >"$TMP/json"
  raider-encode --text <"$TMP/events" 2>>"$TMP/err" | dd bs=64 status=none >"$TMP/text"

  check 'map(.response | length) == [1000000]' "$TMP/json"
  cmp "$TMP/text" <(echo "$answer")
  [ "$(cat "$TMP/err")" = $'raider: mind this\nraider: mind this' ]
}

@test "the schemas refuse what breaks a promise" {
  run -1 fits_schema events <(event tool.call '"call":"c1"')
  has "$output" "'arguments' is a required property"
  run -1 fits_schema stream:document <(echo '{"version":1,"status":"completed","elapsed":1}')
  has "$output" "'response' is a required property"
}
