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

@test "what you save while a command only reads or sleeps stays" {
  mkfifo "$TMP/pipe"
  script <<<"$(shell 'touch theirs'; shell "sleep 0 && cat $TMP/pipe")"
  start raider -n --allow Bash Go
  exec 8>"$TMP/pipe"
  edits file mine
  exec 8>&-
  wait "$pid"

  run -0 raider undo

  has "$output" "someone else during the run, and left as it is: 'file'"
  [ "$(echo * "$(<file)")" = $'file old\nmine' ]
  raider-checkpoint undo "$(raider-checkpoint list | jq -sr '.[1].id')" -- file
  [ "$(<file)" = old ]
}

@test "what other sessions change during a command stays theirs, whichever ends first" {
  mkfifo "$TMP/first" "$TMP/last"
  script <<<"$(shell "touch theirs; cat $TMP/first")"
  start raider -n --allow Bash Go
  first=$pid
  eventually test -e theirs
  session=$(basename .raider/sessions/*.jsonl .jsonl)
  does "$(shell 'mkdir made; seq 2 | split -l 1 - made/')"
  script <<<"$(writes file other; shell "cat $TMP/last")"
  start raider -n --allow Bash --allow Edit Go
  eventually grep -q other file
  echo >"$TMP/first"
  wait "$first"
  echo >"$TMP/last"
  wait "$pid"

  raider undo "$session"

  [ "$(echo * made/* "$(<file)")" = "file made made/aa made/ab other" ]
  raider undo "$(raider-checkpoint list | jq -sr 'map(select(.paths == ["file"]))[0].id')"
  [ "$(<file)" = old ]
}

# A run whose command names `named`, and changes `file` without naming it.
changes_unnamed() { shell 'touch named; echo new >"$(echo elif | rev)"'; }

@test "a terminal is asked about a file that only the time ties to the run, and a script is told" {
  answers() { SHELL=/bin/bash command script -qec "raider undo ${2-}" /dev/null <<<"$1"; }
  does "$(changes_unnamed)"
  id=$(raider-checkpoint list | jq -r .id)

  run -1 answers maybe
  has "$output" "No tool or command of the run named 'file'"
  [ -e named ]
  answers n
  [ "$(echo * "$(<file)")" = "file new" ]
  answers y "$id"
  [ "$(<file)" = old ]

  does "$(changes_unnamed)"
  run -0 raider undo
  has "$output" "only by the time of the change: 'file'"
  [ "$(<file)" = old ]
}

@test "/undo asks too, and takes paths" {
  script <<<"$(changes_unnamed; writes note x)"
  rpc_start -i --permission-mode bypassPermissions
  for line in Go '/undo note' /undo; do rpc_send "{\"type\":\"prompt\",\"id\":1,\"content\":\"$line\"}"; done
  rpc_await question.asked
  [ "$(echo *)" = "file named" ]
  rpc_send '{"type":"answer","call":"undo","text":"no"}'
  rpc_await reply 3
  rpc_end

  [ "$(echo * "$(<file)")" = "file new" ]
}

SERVER="(trap 'echo bye >>log; exit' TERM; echo up >log; sleep 99 & wait) >/dev/null 2>&1 &"

@test "the last line that a server logs as it is ended belongs to the run, even after kill -9" {
  does "$(shell "echo new >file; $SERVER until test -s log; do :; done")"
  [ "$(<log)" = $'up\nbye' ]
  raider undo
  [ "$(echo * "$(<file)")" = "file old" ]

  script <<<"$(shell "echo new >file; ${SERVER/echo bye/sleep 0.2; echo bye} sleep 99")"
  start raider -n --allow Bash Go
  eventually test -s log
  kill -KILL "$pid"
  wait "$pid" || true
  raider undo
  [ "$(echo * "$(<file)")" = "file old" ]
}

@test "a log that outlives its run in the REPL is in nobody's way" {
  script <<<"$(shell "echo new >file; $SERVER until test -s log; do :; done")"
  rpc_start -i --allow Bash
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await run.finished
  rpc_end

  run -0 raider undo

  has "$output" "left as it is: 'log'"
  [ "$(cat file log)" = $'old\nup\nbye' ]
}

@test "the records of raider-checkpoint fit their schema" {
  printf '%s\n' '{"type":"change.due","paths":["file","/outside"]}' '{"type":"change.due"}' \
    '{"type":"change.none","from":1,"to":2}' '{"type":"change.end","left_running":true}' >"$TMP/in"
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
