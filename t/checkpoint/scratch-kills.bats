# A raider that works in a copy, and is killed.

load ../lib/common
load ../lib/undo
load ../lib/faults

# killed_at FILE COMMAND...: kills it with its group once that file is in the copy, and waits for
# all to be tidied up
killed_at() {
  start "${@:2}" 2>"$TMP/said"
  eventually compgen -G "$TMPDIR/raider-*/tree/project/$1"
  kill -KILL -- "-$pid"
  eventually is_gone "$pid"
  eventually has_no_copy
}

has_no_copy() { [ -z "$(find "$TMPDIR" -mindepth 1 -maxdepth 1 ! -name '*.diff' ! -name '*.kept')" ]; }

@test "the work of a --patch run becomes a diff, with what its command did last" {
  work_tree
  script <<<"$(shell 'trap "echo last >>file; exit" TERM; echo >work; sleep 300 & wait')"

  killed_at work raider -n --patch --allow Bash Go

  has "$(<"$TMP/said")" "diff so far is in '$(echo "$TMPDIR"/*.diff)'"
  mv "$TMPDIR"/*.diff "$TMP/diff"
  eventually nothing_stays
  git apply "$TMP/diff"
  [ -e work ]
  [ "$(<file)" = $'old\nlast' ]
}

@test "a copy whose changes make no diff is kept" {
  script <<<"$(shell 'truncate -s 33M large; echo >work; sleep 300')"

  killed_at work raider -n --patch --allow Bash Go

  ls "$TMPDIR"/*.kept/work
}

@test "an unchanged copy goes, and so does that of a replay" {
  work_tree
  script <<<"$(shell "mkdir -p __pycache__; test -e $TMP/quick || sleep 300")"
  echo __pycache__ >>.gitignore
  killed_at __pycache__ raider -n --patch --allow Bash Go
  eventually nothing_stays

  rm -r .raider
  touch "$TMP/quick"
  raider -n --allow Bash Go
  rm -r "$TMP/quick" __pycache__
  killed_at __pycache__ raider replay "$(basename .raider/sessions/*.jsonl .jsonl)" --allow Bash
  eventually nothing_stays
}

@test "a diff that cannot be saved leaves the copy" {
  script <<<"$(shell 'echo >work; sleep 300')"
  start raider -n --patch --allow Bash Go
  eventually compgen -G "$TMPDIR/raider-*/tree/project/work"
  mkdir "$(echo "$TMPDIR"/raider-patch-*).diff"

  kill -TERM "$pid"

  eventually is_gone "$pid"
  ls "$TMPDIR"/*.kept/work
}

@test "a run whose supervisor is killed leaves its diff alone" {
  script <<<"$(shell 'echo >work; sleep 300')"
  start raider -n --patch --allow Bash Go
  eventually compgen -G "$TMPDIR/raider-*/tree/project/work"

  kill -KILL "$(pgrep -P "$pid" raider-supervis)"

  eventually is_gone "$pid"
  grep -q '^+++ b/work' "$TMPDIR"/*.diff
  rm "$TMPDIR"/*.diff
  nothing_stays
}

@test "a run whose holder is killed still gives its diff, and tidies up" {
  script <<<"$(shell "echo >work; until test -e $TMP/gate; do sleep 0.01; done")"
  start raider -n --patch --allow Bash Go >"$TMP/diff"
  eventually compgen -G "$TMPDIR/raider-*/tree/project/work"

  kill -KILL "$(pgrep -P "$pid" raider-checkpoi)"
  touch "$TMP/gate"

  wait "$pid"
  grep -q '^+++ b/work' "$TMP/diff"
  nothing_stays
}

@test "the work stays in the copy when whatever makes its diff is killed, as for lack of memory" {
  work_tree
  script <<<"$(shell 'echo done >work')"
  executable "$TMP/bin/git" <<'SH'
#!/bin/sh
case "$*" in *diff-tree\ --stdin*) ;; *diff-tree*) kill -KILL "$PPID" ;; esac
exec /usr/bin/git "$@"
SH

  PATH=$TMP/bin:$PATH run -1 raider -n --patch --allow Bash Go

  local copy=("$TMPDIR"/raider-patch-*/tree/project)
  has "$output" "kept in '${copy[0]}'"
  [ "$(<"${copy[0]}/work")" = "done" ]
}

@test "read-only folders that a command leaves in the scratch copy go with it" {
  replays_job
  needs_user
  replays bash '{"command":"mkdir -p a/b/c && chmod 0 a/b && chmod a-w a"}'
  raider-supervise --sandbox -- true || skip "this kernel has no sandbox"

  attempt 0 "$(as_user "raider --patch --allow Bash Go")"
}
