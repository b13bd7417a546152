#!/usr/bin/env bats
# raider-journal tee: what it records, what it copies on and what it reports.
load ../lib/common
load ../lib/events
load ../lib/schema

@test "a run is recorded in format 1, in private and hidden from git" {
  whole_run | raider-journal tee

  fits_schema journal .raider/sessions/*.jsonl
  check 'map(.type) == ["session.created", "run.started", "message", "model.turn", "tool.call",
      "tool.result", "message", "run.finished"]
    and map(.seq) == [range(1; 9)] and all(.[1:][]; .run == "r1" and .time == 1790000002.4)
    and .[1].session == .[0].id and .[0].root == "'"$ROOT"'" and .[0].principal == "'"$(id -un)"'"
    and (.[0].id[:15] | strptime("%Y%m%d-%H%M%S") | mktime) - .[0].time > -5' .raider/sessions/*.jsonl
  jq -cS . .raider/sessions/*.jsonl | cmp - .raider/sessions/*.jsonl
  [ "$(stat -c %a .raider/sessions/*.jsonl)" = 600 ]
  printf 'sessions/\nlib/\n/.gitignore\n' | cmp - .raider/.gitignore
}

@test "the copy has every event, and the session and answer at its end" {
  run -0 raider-journal tee --status-fd 5 < <(whole_run) 5>"$TMP/status"

  fits_schema events
  fits_schema journal:status "$TMP/status"
  check 'length == 10 and .[-1].response == "the answer" and .[-1].session.id == .[0].session
    and .[-1].session.path == "'"$(echo "$ROOT"/.raider/sessions/*.jsonl)"'"'
  check 'map([.type, .call]) == [["session.opened", null], ["record.written", "c1"]]' "$TMP/status"
}

@test "passing events are copied but not recorded, and images are both" {
  run -0 raider-journal tee < <(
    run_starts
    event message '"role":"user","content":"see","images":[{"media_type":"image/png","data":"AA=="}]'
    for type in notice turn.retry ready reply later.type; do event $type; done
  )

  check 'length == 9 and .[3].images[0].data == "AA=="'
  check 'length == 5 and any(.images[0].data == "AA==") and .[-1].type == "later.type"' .raider/sessions/*.jsonl
}

@test "runs are counted, and records between them belong to none" {
  { whole_run && echo '{"type":"history.cleared"}' && whole_run; } | raider-journal tee

  check '(map(.run) | unique) == [null, "r1", "r2"] and .[-1].seq == 16
    and (.[8] | .type == "history.cleared" and .run == null and .time > 0)' .raider/sessions/*.jsonl
}

@test "input without a run creates nothing" {
  run -0 raider-journal tee
  [ -z "$output" ]
  run -0 raider-journal tee < <(event run.finished '"status":"interrupted"')
  check '.[0] | .status == "interrupted" and .session == null'
  [ ! -e .raider ]
}

@test "-r names the project, --created adds facts, and a .gitignore is kept" {
  mkdir -p other/.raider
  echo mine >other/.raider/.gitignore

  whole_run | raider-journal tee -r other --created '{"agent":"scout","id":"forged"}'

  check '.[0] | .agent == "scout" and .id != "forged"' other/.raider/sessions/*.jsonl
  [ "$(cat other/.raider/.gitignore)" = mine ]
}

@test "twenty runs at once get twenty intact sessions" {
  whole_run >"$TMP/events"
  seq 20 | xargs -P 20 -I{} sh -c "raider-journal tee <'$TMP/events' >/dev/null"

  check 'length == 160 and (map(.id // empty) | unique | length) == 20' .raider/sessions/*.jsonl
  printf 'sessions/\nlib/\n/.gitignore\n' | cmp - .raider/.gitignore
}

@test "a malformed line is named, and what came before it is kept" {
  run -1 --separate-stderr raider-journal tee < <(run_starts && echo garbage && run_answers)

  has "$stderr" "raider-journal: line 4: not valid JSON"
  check 'length == 3'
  check 'length == 3' .raider/sessions/*.jsonl
}

@test "a journal that cannot grow is one warning in each run, and the runs go on" {
  { run_starts && tool_call c1 && tool_result c1 "$(printf '%2000s' x)" && tool_call c2 &&
    run_answers && whole_run; } >"$TMP/events"

  run -0 --separate-stderr bash -c "set -o pipefail; { prlimit --fsize=1500 raider-journal tee \
    --status-fd 5 <'$TMP/events' 5>&1 >&6 | cat >'$TMP/status'; } 6>&1"

  [ "$(grep -c 'cannot write the journal' <<<"$stderr")" = 2 ]
  check 'map(select(.type == "run.finished").response) == ["the answer", "the answer"]'
  check '.[1:] | map(.type) == ["record.written", "record.failed", "record.failed"]' "$TMP/status"
}

@test "once there is room again, the next record starts a line and leaves a gap in seq" {
  ln -s /dev/null "$TMP/out" # the limit would hit a file there too
  start_fed prlimit --fsize=1500:unlimited raider-journal tee --status-fd 5
  { run_starts && tool_call c1 "$(printf '%2000s' x)"; } >&"$feed"
  eventually grep record.failed "$TMP/status"

  prlimit --pid "$pid" --fsize=unlimited
  tool_call c2 >&"$feed"
  end_feed
  wait "$pid"

  run -0 jq -R 'try fromjson.seq catch "torn"' .raider/sessions/*.jsonl
  check '. == [1, 2, 3, "torn", 5]'
}

@test "where no session can be created, the events are only copied" {
  touch .raider

  run -0 --separate-stderr raider-journal tee --status-fd 5 < <(whole_run) 5>"$TMP/status"

  check 'length == 10 and .[-1].session == null'
  check 'map(.type) == ["session.failed", "record.failed"]' "$TMP/status"
  [ -z "$stderr" ]
}

@test "a directory that is a symlink is not written through" {
  mkdir "$TMP/outside"
  for link in .raider .raider/sessions; do
    rm -rf .raider
    mkdir -p "$(dirname $link)"
    ln -s "$TMP/outside" $link

    run -0 --separate-stderr raider-journal tee < <(whole_run)

    has "$stderr" "'$ROOT/$link': it is a symbolic link"
    check 'length == 10'
    [ -z "$(ls -A "$TMP/outside")" ]
  done
}

@test "a .gitignore that is a symlink is not written through" {
  mkdir .raider
  ln -s "$TMP/victim" .raider/.gitignore

  whole_run | raider-journal tee

  [ ! -e "$TMP/victim" ]
  check 'length == 8' .raider/sessions/*.jsonl
}

@test "the journal does not wait for a reader that is stuck" {
  local big
  big=$(printf '%1000000s' x)
  { run_starts && tool_result c1 "$big" && run_answers; } >"$TMP/events"
  mkfifo "$TMP/pipe"
  start bash -c "exec raider-journal tee <'$TMP/events' >'$TMP/pipe'"
  exec {reader}<"$TMP/pipe"

  eventually sh -c 'grep run.finished .raider/sessions/*.jsonl && flock -n .raider/sessions/*.lock true'

  run -0 cat <&"$reader"
  check 'length == 7 and (.[3].content | length) == 1000000'
}

@test "a closed stdout is reported once, and recording goes on" {
  mkfifo "$TMP/out"
  start_fed raider-journal tee --status-fd 5
  run_starts >&"$feed"
  head -n 1 "$TMP/out"
  eventually grep output.closed "$TMP/status"

  run_answers >&"$feed"
  end_feed
  wait "$pid"

  check 'map(.type) == ["session.opened", "output.closed"]' "$TMP/status"
  check '.[-1].status == "completed"' .raider/sessions/*.jsonl
}

@test "alone, it dies quietly when stdout closes" {
  run -141 bash -c 'yes "$1" | raider-journal tee | head -c 1; exit "${PIPESTATUS[1]}"' - "$(event notice)"
  [ "$output" = "{" ]
}

@test "a first INT and a first TERM do not cost the end of the run" {
  start_fed raider-journal tee
  run_starts >&"$feed"
  eventually grep question "$TMP/out"

  kill -INT "$pid"
  kill -TERM "$pid"
  run_answers >&"$feed"
  end_feed
  wait "$pid"

  check '.[-1].status == "completed"' .raider/sessions/*.jsonl
}

@test "wrong usage is exit 2" {
  for words in '' frob 'tee extra' 'tee --created []' 'tee --status-fd x' 'tee --continue --session 3f2a'; do
    # shellcheck disable=SC2086
    run -2 raider-journal $words
    has "$output" "raider-journal: "
  done
}
