# What you edit while a run goes on.

load ../lib/common
load ../lib/undo
load ../lib/rpc
load ../lib/hooks
load ../lib/schema

setup() {
  common_setup
  work_tree
}

# edits FILE TEXT: with a margin on both sides, since the times of files are coarse
edits() {
  sleep 0.03
  echo "$2" >>"$1"
  sleep 0.03
}

has_requests() { (($(model_requests) >= $1)); }

@test "what you change while the model thinks stays, and is named" {
  model_calls bash '{"command":"echo run | tee theirs >both"}'
  model_stalls
  start raider -n --allow Bash Go
  eventually has_requests 2
  edits file mine
  edits both mine
  edits new mine
  kill -INT "$pid"
  eventually is_gone "$pid"

  run -0 raider undo

  has "$output" "someone else during the run, and left as it is: 'both', 'file', 'new'"
  [ "$(cat file both new)" = $'old\nmine\nrun\nmine\nmine' ]
  [ ! -e theirs ]
}

@test "a file that you change while you are asked, and the run then edits, goes back to your version" {
  script <<<"$(shell 'touch one'; shell 'touch two'; writes file theirs)"
  rpc_start --permission-mode acceptEdits --allow 'Bash(touch one)'
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await permission.asked
  edits file mine
  rpc_send '{"type":"answer","call":"c2","answer":"once"}'
  rpc_await run.finished
  rpc_end
  [ "$(<file)" = theirs ]

  raider undo

  [ "$(ls)" = file ]
  [ "$(<file)" = $'old\nmine' ]
}

@test "what a background job changes while the model thinks is the run's" {
  model_calls bash "{\"run_in_background\":true,\"command\":\"until test -e $TMP/gate; do sleep 0.01; done; echo job >file\"}"
  model_stalls
  start raider -n --allow Bash Go
  eventually has_requests 2
  edits "$TMP/gate" open
  eventually grep -q job file
  edits "$TMP/gate" later
  kill -INT "$pid"
  eventually is_gone "$pid"

  raider undo

  [ "$(<file)" = old ]
}

# A command that waits for $TMP/gate, changes `file` and ends.
late_change() {
  echo "echo \$BASHPID >$TMP/late; until test -e $TMP/gate; do sleep 0.01; done; echo late >file"
}

# Lets that happen while the model thinks, and undoes the run.
undo_late_change() {
  model_stalls
  start raider -n --trust --allow Bash Go
  eventually has_requests 2
  eventually test -s "$TMP/late"
  edits "$TMP/gate" open
  eventually is_gone "$(<"$TMP/late")"
  edits "$TMP/gate" later
  kill -INT "$pid"
  eventually is_gone "$pid"
  [ "$(<file)" = late ]
  raider undo
}

@test "so is what a command left behind, even if that ends before the model answers" {
  model_calls bash "$(jq -nc --arg late "$(late_change)" '{command: "(\($late)) &"}')"

  undo_late_change

  [ "$(<file)" = old ]
}

@test "so is what an async hook changes" {
  hook PostToolUse "$(late_change)" '{"async":true,"shell":"bash"}'
  model_calls bash '{"command":"echo run >file"}'

  undo_late_change

  [ "$(<file)" = old ]
}

@test "an edit during a command is undone with it, and undo says how to get it back" {
  script <<<"$(shell "touch theirs; until test -e $TMP/gate; do sleep 0.01; done")"
  start raider -n --allow Bash Go
  eventually test -e theirs
  echo mine >file
  touch "$TMP/gate"
  wait "$pid"

  run -0 raider undo
  echo later >file

  [[ $output =~ raider-checkpoint\ show\ ([0-9a-f-]+)\ PATH ]]
  id=${BASH_REMATCH[1]}
  [ "$(raider-checkpoint show "$id" ./file)" = mine ]
  run -1 raider-checkpoint show "$id" other
  has "$output" "no earlier content of 'other'"
}

@test "the records of raider-checkpoint fit their schema" {
  printf '%s\n' '{"type":"change.due","paths":["file","/outside"]}' '{"type":"change.due"}' \
    '{"type":"change.none","from":1,"to":2}' >"$TMP/in"
  # shellcheck disable=SC2094
  { cat "$TMP/in" && eventually grep -q ready "$TMP/out" && echo new >file; } |
    raider-checkpoint record --session 20260101-000000-abcd >"$TMP/out"
  raider undo
  raider-checkpoint list >>"$TMP/out"

  check 'map(.type) == ["change.ready", "change.ready", "checkpoint", "checkpoint", "checkpoint"]' "$TMP/out"
  fits_schema checkpoint:input "$TMP/in"
  fits_schema checkpoint:output "$TMP/out"
  run ! fits_schema checkpoint:output <(echo '{"type":"checkpoint","version":1}')
}
