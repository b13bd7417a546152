# A scripted model behind a real HTTP server on loopback. The first scripted turn starts it and
# points raider at it. Request N (from 0) is kept as $MODEL/N.json, its head as N.headers.

model_start() {
  [[ -z ${MODEL_URL-} ]] || return 0
  MODEL=$TMP/model
  mkdir "$MODEL"
  mkfifo "$MODEL/url"
  : >"$MODEL/script"
  /usr/bin/python3 -SE "$REPO/t/lib/model_server.py" "$MODEL" >"$MODEL/url" 2>"$MODEL/log" 3>&- &
  started+=("$!")
  disown
  read -r MODEL_URL <"$MODEL/url"
  export RAIDER_ENGINE=openai RAIDER_MODEL=scripted RAIDER_URL=$MODEL_URL/v1
}

# model_turn JSON: the fields of Turn in provider.py or, under "raw", of Raw.
model_turn() {
  model_start
  printf '%s\n' "${1//$'\n'/ }" >>"$MODEL/script"
}

# model_says TEXT
model_says() {
  local text=${1//\\/\\\\}
  text=${text//\"/\\\"} text=${text//$'\n'/\\n} text=${text//$'\t'/\\t}
  model_turn "{\"text\":\"${text//$'\e'/\\u001b}\"}"
}

# model_calls NAME ARGUMENTS_JSON [NAME ARGUMENTS_JSON]...: one turn
model_calls() {
  local calls=
  while (($#)); do
    calls+="${calls:+,}{\"name\":\"$1\",\"arguments\":$2}"
    shift 2
  done
  model_turn "{\"calls\":[$calls]}"
}

# model_stalls: a reply that never comes
model_stalls() { model_turn '{"stall_after":0}'; }

# model_heard N: the last message of request N, such as the result of a call
model_heard() { jq -r '.messages[-1].content' "$MODEL/$1.json"; }

model_requests() { find "$MODEL" -name '*.json' | wc -l; }
