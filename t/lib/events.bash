# Canonical events, written by hand, for the stages that follow the driver.

# event TYPE [MEMBERS]: MEMBERS is JSON without its braces.
event() { printf '{"type":"%s","time":1790000002.4%s}\n' "$1" "${2:+,$2}"; }

run_starts() {
  event run.started '"engine":"replay"'
  event run.state '"state":"running"'
  event message '"role":"user","content":"the question"'
}

# tool_call ID [COMMAND], tool_result ID [CONTENT]
tool_call() {
  event tool.call '"call":"'"$1"'","name":"bash","arguments":{"command":"'"${2:-ls}"'"},"status":"dispatched"'
}

tool_result() {
  local content=${2:-done}
  event tool.result '"call":"'"$1"'","name":"bash","status":"succeeded","ok":true,"size":'${#content}',"content":"'"$content"'"'
}

# run_answers [TEXT]
run_answers() {
  event message '"role":"assistant","content":"'"${1:-the answer}"'"'
  event run.state '"state":"completed"'
  event run.finished '"status":"completed","elapsed":0.5,"response":"'"${1:-the answer}"'"'
}

# whole_run [ANSWER]: with one tool call.
whole_run() {
  run_starts
  event model.turn '"engine":"replay","content":"let me look","calls":[{"call":"c1","id":"x"}]'
  tool_call c1
  tool_result c1
  event message.delta '"content":"'"${1:-the answer}"'"'
  run_answers "$@"
}

# start_fed COMMAND...: starts it on a pipe that stays open as descriptor $feed. Its stdout goes to
# $TMP/out, and its descriptor 5 to $TMP/status.
start_fed() {
  mkfifo "${TMP?}/feed"
  start bash -c 'exec "$@" <"$0/feed" >"$0/out" 5>"$0/status"' "$TMP" "$@"
  exec {feed}>"$TMP/feed"
}

end_feed() { exec {feed}>&-; }
