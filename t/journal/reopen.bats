#!/usr/bin/env bats
# raider-journal tee on a session that exists: finding it, its lock and the crash rules.
load ../lib/common
load ../lib/events
load ../lib/schema

ID=20261028-091500-3f2a
JOURNAL=.raider/sessions/$ID.jsonl

setup() {
  common_setup
  install -D -m 644 "$REPO/t/cases/journal-v1.jsonl" $JOURNAL
}

# session ID [MEMBERS]
session() { echo '{"type":"session.created"'"${2:+,$2}}" >".raider/sessions/$1.jsonl"; }

@test "a journal of release 0.504 goes on with the next seq and run" {
  whole_run | raider-journal tee --session $ID

  head -n 20 $JOURNAL | cmp - "$REPO/t/cases/journal-v1.jsonl"
  check '.[20:] | map(.seq) == [range(21; 28)] and all(.run == "r3")' $JOURNAL
  fits_schema journal $JOURNAL
  [ "$(stat -c %a $JOURNAL)" = 600 ]
}

@test "a session is named by its start or its end" {
  session 20261029-000000-aaaa
  for reference in 3f2a 20261028 20261028-0; do
    run -0 raider-journal tee --session $reference --status-fd 2
    check '. == [{type: "session.opened", id: "'$ID'", path: "'"$ROOT/$JOURNAL"'"}]'
  done
}

@test "an ambiguous, unknown or malformed id is exit 2, before any output" {
  session 20261029-000000-aaaa
  run -2 raider-journal tee --session 2026 < <(whole_run)
  [ "$output" = "raider-journal: '2026' fits several sessions: 20261029-000000-aaaa, $ID" ]
  run -2 raider-journal tee --session ../../x
  has "$output" "is no session id"
  run -2 raider-journal tee --session beef --status-fd 2
  check 'map(.type) == ["session.unknown"]'
}

@test "--continue takes the session created last, even within a second, but no subagent's" {
  session 20261030-000000-ffff '"time":1.1'
  session 20261030-000000-8888 '"time":1.3'
  session 20261030-000000-0000 '"time":1.2'
  session 20261031-000000-0000 '"time":9,"parent":"'$ID'"'
  session notes

  run -0 raider-journal tee --continue --status-fd 2

  check '.[0].id == "20261030-000000-8888"'
}

@test "--continue without a session is exit 2 and creates nothing" {
  rm -r .raider
  run -2 raider-journal tee --continue
  has "$output" "no session to continue"
  [ ! -e .raider ]
}

@test "a second writer fails at once with exit 4, until the first is dead" {
  start_fed raider-journal tee --continue --status-fd 5
  eventually grep session.opened "$TMP/status"

  run -4 raider-journal tee --session 3f2a --status-fd 2 < <(whole_run)
  check 'map([.type, .id]) == [["session.locked", "'$ID'"]]'
  run -1 flock -n .raider/sessions/$ID.lock true

  { kill -KILL "$pid" && wait "$pid"; } 2>/dev/null || true
  raider-journal tee --continue
}

@test "after half a line the resume warns, keeps all and starts a new line" {
  printf '{"seq":21,"type":"tool.res' >>$JOURNAL
  cp $JOURNAL "$TMP/before"

  run -0 --separate-stderr raider-journal tee --continue < <(whole_run)

  has "$stderr" "damaged lines of '$ROOT/$JOURNAL': 21"
  cmp -n "$(wc -c <"$TMP/before")" "$TMP/before" $JOURNAL
  run -0 tail -n +22 $JOURNAL
  check 'length == 7 and .[0].seq == 21'
}

@test "a last record without its newline counts" {
  truncate -s -1 $JOURNAL

  whole_run | raider-journal tee --continue

  [ "$(wc -l <$JOURNAL)" = 27 ]
  check 'map(.seq) == [range(1; 28)]' $JOURNAL
}

@test "a journal or lock that is a symlink is not written through" {
  ln -s "$TMP/victim" .raider/sessions/$ID.lock
  run -1 raider-journal tee --continue < <(whole_run)
  has "$output" "symbolic link"
  [ ! -e "$TMP/victim" ]

  rm .raider/sessions/*
  echo precious >"$TMP/victim"
  ln -s "$TMP/victim" $JOURNAL
  run -1 raider-journal tee --session 3f2a --status-fd 2 < <(whole_run)
  check 'map(.type) == ["session.failed"]'
  [ "$(cat "$TMP/victim")" = precious ]
}

@test "a journal that is a FIFO is refused, not waited for" {
  rm $JOURNAL
  mkfifo $JOURNAL
  run -1 raider-journal tee --continue
  has "$output" "not a regular file"
}
