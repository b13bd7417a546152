# A resumed session has all that the model saw, and keeps its engine, model, server and limits.
load ../lib/common
load ../lib/tools
load ../lib/schema
load ../lib/sessions

# extends FIRST SECOND: the messages of request SECOND start with the very bytes of FIRST's
extends() {
  /usr/bin/python3 - "$MODEL/$1.json" "$MODEL/$2.json" <<'PY'
import json, sys
old, new = (open(path).read() for path in sys.argv[1:])
start = old.index('"messages":') + len('"messages":')
end = json.JSONDecoder().raw_decode(old, start)[1] - 1
assert new.startswith(old[:end]) and new.endswith(old[end:]), f"{old}\n{new}"
PY
}

# last_run FIELD
last_run() { raider-journal last-run | jq -r ".$1"; }

@test "the first request extends the last one byte for byte, in a fork too" {
  echo text >a
  printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\10\6\0\0\0' >a.png
  model_turn '{"text":"Both.","calls":[{"name":"read_file","arguments":{"path":"a","limit":5}},{"name":"read_file","arguments":{"path":"b"}}]}'
  model_says ""
  model_says "One is missing."
  model_says "b."
  model_says "b."
  raider -o images=true --file a.png "Read a and b"
  read -r fork _ < <(raider session fork last)

  raider -o images=true --session "$fork" "Which?"
  raider -o images=true --session "$(raider-journal list --json | jq -r '.sessions[] | select(.id != "'"$fork"'").id')" "Which?"

  has "$(<"$MODEL/2.json")" image/png
  extends 2 3
  extends 2 4
  fits_schema journal .raider/sessions/*.jsonl
}

@test "the task of a failed run is still there, unless the history setting says answers" {
  model_turn '{"raw":{"status":400,"body":"{}"}}'
  for _ in 1 2 3; do model_says ok; done
  run -1 raider "The task"

  raider --continue "Go on"
  mkdir -p ~/.raider
  echo 'history: answers' >~/.raider/config.yml
  raider --continue "Go on"
  raider --continue --history full "Go on"

  has "$(conversation 1)" "The task"
  lacks "$(conversation 2)" "The task"
  has "$(conversation 3)" "The task"
  run -0 raider session fork last --json
  run ! grep -q "The task" "$(jq -r .path <<<"$output")"
  echo 'history: some' >~/.raider/config.yml
  run -3 raider --continue "Go on"
}

@test "it stays with its engine, model and local server, which gets no key, until a flag says otherwise" {
  for _ in 1 2 3; do model_says ok; done
  raider -m its-own First
  local url=$RAIDER_URL
  unset RAIDER_ENGINE RAIDER_MODEL RAIDER_URL
  mkdir -p ~/.raider
  printf 'engine: anthropic\nurl: %s\nopenai: {url: %s}\n' "$MODEL_URL/other" "$MODEL_URL/other" >~/.raider/config.yml

  OPENAI_API_KEY=sk-not-for-that-server raider --continue Second
  raider --continue -m another Third

  check 'map(.model) == ["its-own", "its-own", "another"]' "$MODEL"/{0,1,2}.json
  lacks "$(<"$MODEL/1.headers")" sk-not-for
  same "$(last_run engine) $(last_run url)" "openai $url"
  fits_schema journal:lastRun <(raider-journal last-run)
}

@test "it does not go to another server or provider unasked" {
  model_says ok
  local url=$RAIDER_URL facts
  unset RAIDER_ENGINE RAIDER_URL
  mkdir -p ~/.raider
  echo "openai: {url: $url}" >~/.raider/config.yml
  for facts in '"url":""' '"url":"https://gateway.invalid/v1"' '"url":"","provider":"provider.invalid"'; do
    echo "{\"type\":\"run.started\",\"run\":\"r1\",\"engine\":\"openai\",$facts}" | journal "$SAMPLE"
    run -2 raider --session "$SAMPLE" "Go on"
    has "$output" "the session was held with"
  done
  same "$(model_requests)" 0

  raider --session "$SAMPLE" -e openai "Go on"

  # Without a key, a run that missed this refusal would end before any request.
  rm ~/.raider/config.yml
  echo '{"type":"run.started","run":"r1","engine":"openai","model":"local"}' | journal "$SAMPLE"
  run -2 raider --session "$SAMPLE" "Go on"
  has "$output" "its journal does not name"
}

@test "it is never laxer than it was, unless a flag says so, and never takes on a laxer mode" {
  for _ in 1 2 3 4; do model_says ok; done
  mkdir -p ~/.raider
  echo 'permissions: {default_mode: acceptEdits}' >~/.raider/config.yml
  raider --permission-mode plan --sandbox=read-only First

  run -0 raider --continue Second
  has "$output" "stays in the mode plan"
  same "$(last_run permission_mode) $(last_run sandbox)" "plan read-only"

  raider --continue --permission-mode bypassPermissions --sandbox=off Third
  raider --continue Fourth
  same "$(last_run permission_mode) $(last_run sandbox)" "acceptEdits null"
}

@test "a crash is told once, and new damage again" {
  install_sample
  echo '{"torn' >>"$JOURNAL"
  for _ in 1 2 3; do model_says ok; done
  run -0 raider --session "$SAMPLE" First
  has "$output" "never ended"
  has "$output" "damaged lines"

  run -0 raider --session "$SAMPLE" Second
  lacks "$output" "never ended"
  lacks "$output" "no result"
  lacks "$output" "damaged lines"

  sed -i '3s/.$//' "$JOURNAL"
  run -0 raider --session "$SAMPLE" Third
  has "$output" "damaged lines: 3, 21"
}
