#!/usr/bin/env bats
# raider session list, show, fork and rm.
load ../lib/common
load ../lib/tools
load ../lib/schema
load ../lib/sessions
load ../lib/limits

@test "list shows the id, the runs, the last state and the first prompt" {
  install_sample

  run -0 raider session list
  same "$output" "$SAMPLE    2 runs  interrupted  What does notes.txt say?"

  run -0 raider session list --json
  check ".[0] == {version: 1, sessions: [{id: \"$SAMPLE\", path: \"$JOURNAL\", runs: 2, damaged: 0,
    updated: $(stat -c %Y "$JOURNAL"), conversation: true,
    created: \"2026-10-28T09:15:00Z\", status: \"interrupted\", prompt: \"What does notes.txt say?\"}]}"
}

@test "list is newest first, even within a second, and marks subagents and damage" {
  echo '{"type":"session.created","time":2.9}' | journal 20270101-000002-0000
  echo '{"type":"session.created","time":2.1,"parent":"P","agent":"Explore"}' | journal 20270101-000002-ffff
  { says r1 user "a\\n  long $(seq -s ' ' 40)" && echo '{"ty'; } | journal 20270101-000001-aaaa
  journal 20270101-000000-bbbb </dev/null
  echo other | journal notes

  run -0 raider session list

  same "${#lines[@]}" 4
  same "${lines[0]}" "20270101-000002-0000    0 runs  empty"
  has "${lines[1]}" "[subagent of P]"
  has "${lines[2]}" "a long 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20...  [1 damaged line]"
  run -0 raider session list --json
  check '.[0].sessions | (.[1] | .parent == "P" and .agent == "Explore") and (.[2].prompt | endswith("40")) and .[3].prompt == null'
}

@test "list of a project without sessions is empty and creates nothing" {
  run -0 --separate-stderr raider session list --json

  check '.[0].sessions == []'
  [ ! -e .raider ]
}

@test "a file that is no journal does not hide the other sessions" {
  install_sample
  mkfifo .raider/sessions/20270101-000000-aaaa.jsonl

  run -0 --separate-stderr raider session list

  has "$output" "$SAMPLE"
  has "$stderr" aaaa.jsonl
}

@test "show prints the events, then what the crash rules found" {
  install_sample '4s/.*/{"broken/'

  run -0 raider session show 3f2a

  has "$output" "run r1: openai gpt-4o-mini"
  has "$output" 'call        c1 read_file {"path":"notes.txt"}'
  has "$output" "result      c2 failed: no such file"
  has "$output" $'assistant   A greeting from Tromsø and a plan:\n              sail at dawn.'
  has "$output" $'note: skipped damaged lines: 4\nnote: run r2 never ended and counts as interrupted\nnote: call c2 (bash) of run r2 has no result'
}

@test "show --json is the whole journal as one document" {
  install_sample

  run -0 raider session show 20261028-09 --json

  check '.[0].events == .[1:]' <(echo "$output") "$JOURNAL"
  check ".[0] | del(.events) == {version: 1, id: \"$SAMPLE\", path: \"$JOURNAL\", damaged: [],
    runs: [{run: \"r1\", status: \"completed\"}, {run: \"r2\", status: \"interrupted\"}],
    unknown: [{run: \"r2\", call: \"c2\", name: \"bash\"}]}"
}

@test "show --events gives the readable lines unchanged, however the file was saved" {
  install_sample $'1s/^/\xef\xbb\xbf/; s/$/\r/; 3s/$/\\n/; 5s/$/\\nnot json/'

  run -0 --separate-stderr raider session show 3f2a --events

  same "$output" "$(cat "$REPO/t/cases/journal-v1.jsonl")"
  has "$stderr" "damaged lines: 7"
}

@test "no text of a journal reaches a terminal as control codes" {
  local evil='a\u001b]0;title\u0007\u001b[2Jb\u009b\r\u202e'
  journal "$SAMPLE" <<END
{"type":"session.created","parent":"$evil","forked_from":"$evil"}
{"type":"run.started","run":"$evil","model":"$evil"}
{"type":"message","run":"$evil","role":"user","content":"$evil"}
{"type":"message","run":"$evil","role":"$evil"}
{"type":"tool.call","run":"$evil","call":"$evil","name":"$evil","arguments":{"$evil":"$evil"}}
{"type":"tool.result","call":"$evil","status":"$evil","content":"$evil"}
{"type":"agent.$evil","agent":"$evil"}
{"type":"run.finished","run":"$evil","status":"$evil","error":"$evil"}
END

  { raider session list && raider session show 3f2a; } >shown

  grep -q "user  *ab" shown
  run -1 env LC_ALL=C grep -P '[\x00-\x08\x0b-\x1f]|\xc2\x9b|\xe2\x80\xae' shown
}

@test "show ends quietly when its reader has had enough" {
  yes "$(says r1 user hello)" | head -50000 | journal "$SAMPLE"

  run -0 bash -c 'raider session show 3f2a | head -1; raider session show 3f2a --events | head -1'

  same "${#lines[@]}" 2
}

@test "every command has the same document in all three formats" {
  install_sample
  local format
  for format in json msgpack yaml; do
    raider session list "--$format" >"list.$format"
    raider session show 3f2a "--$format" >"show.$format"
  done
  same_documents list
  same_documents show

  raider session fork 3f2a --yaml | grep -q forked_from
  raider session rm "$SAMPLE" --msgpack | grep -qa removed
}

same_documents() {
  /usr/bin/python3 -c 'import json, msgpack, sys, yaml
read = lambda suffix: open(sys.argv[1] + suffix, "rb")
assert json.load(read(".json")) == msgpack.load(read(".msgpack")) == yaml.safe_load(read(".yaml"))' "$1"
}

@test "-r names the project, options may come first, and no config is read" {
  install_sample
  echo '[broken' >.raider/config.yml
  cd "$TMP"

  run -0 raider -r "$ROOT" --json session list
  check '.[0].sessions | length == 1'
  run -0 raider --json -r "$ROOT" session show 3f2a
  check '.[0].events | length == 20'
}

@test "any other prompt that starts with session is a prompt" {
  model_says "an answer"

  run -0 --separate-stderr raider --no-session session show me the bugs

  same "$(conversation 0)" "user: session show me the bugs"
}

@test "an unknown or ambiguous id and a stream format are exit 2, without a document" {
  install_sample
  journal 20261028-101500-aaaa </dev/null

  run -2 --separate-stderr raider session show 20261028 --json
  [ -z "$output" ]
  has "$stderr" "20261028-101500-aaaa, $SAMPLE"
  run -2 raider session rm beef
  run -2 raider session list --stream-json
  run -2 raider session show 3f2a --json --events
}

@test "a fork has the conversation and the tasks outside any run, and the original is only read" {
  install_sample '12d'
  echo '{"type":"todo.updated","todos":[{"id":"1","content":"sail","status":"pending","activeForm":"sail"}]}' >>"$JOURNAL"
  cp "$JOURNAL" before
  exec 8>>"${JOURNAL%.jsonl}.lock"
  flock 8

  run -0 raider session fork 3f2a --json

  check ".[0] | .forked_from == \"$SAMPLE\" and .messages == 3 and .id != .forked_from"
  local fork
  fork=$(jq -r .path <<<"$output")
  check "(map(.type) | .[0] == \"session.created\" and .[-1] == \"todo.updated\" and index(\"tool.call\"))
    and .[0].forked_from == \"$SAMPLE\" and all(has(\"run\") | not)" "$fork"
  fits_schema journal "$fork"
  same "$(stat -c %a "$fork")" 600
  cmp before "$JOURNAL"
}

@test "a fork is continued like any session" {
  install_sample '12d'
  model_says "At dawn."
  read -r fork _ < <(raider-journal fork 3f2a --history answers)

  raider --session "$fork" "When?"

  same "$(conversation 0)" $'user: What does notes.txt say?\nassistant: A greeting from Tromsø and a plan:\nsail at dawn.\nuser: When?'
  check 'last.run == "r1"' ".raider/sessions/$fork.jsonl"
}

@test "a fork that cannot be written whole is not left behind" {
  { says r1 user "$(seq -s ' ' 1000)" && says r1 assistant ok; } | journal "$SAMPLE"

  run -1 bash -c 'trap "" XFSZ; ulimit -f 1; raider session fork 3f2a'

  has "$output" "cannot write the journal"
  same "$(ls .raider/sessions)" "$SAMPLE.jsonl"
}

@test "rm deletes the journal and its lock; an open session can be read but not removed" {
  install_sample
  exec 8>>"${JOURNAL%.jsonl}.lock"
  flock 8

  run -4 raider session rm 3f2a
  run -0 raider session show 3f2a
  run -0 raider session list
  exec 8>&-
  run -0 raider session rm 3f2a --json

  check ".[0] == {version: 1, id: \"$SAMPLE\", path: \"$JOURNAL\", removed: true}"
  same "$(ls .raider/sessions)" ""
}

@test "limit: what session show prints of a call and its result" {
  capped
  bytes 101 >file
  scripts 'call("bash"; {command: ("cat file #" + "y" * (176, 177))})'
  raider --dangerously-skip-permissions Go

  run -0 raider session show "$(basename .raider/sessions/*.jsonl .jsonl)"

  has "$output" "#$(bytes 176 y)\"}"
  has "$output" "#$(bytes 175 y)..."
  has "$output" ": $(bytes 97)..."
}
