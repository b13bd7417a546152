# Checkpoints in awkward repositories, and a store that cannot be used.

load ../lib/common
load ../lib/undo

setup() {
  common_setup
  work_tree
}

@test "filters and line ending settings neither run nor change a byte" {
  echo '* text eol=lf filter=shout' >.gitattributes
  git config filter.shout.clean "touch $TMP/ran; tr a-z A-Z"
  git config filter.shout.smudge "touch $TMP/ran; cat"
  printf 'quiet\r\n' >file
  git add . 2>/dev/null
  rm "$TMP/ran"
  before=$(state)
  does "$(shell 'rm file')"

  raider undo

  [ "$(state)" = "$before" ]
  [ ! -e "$TMP/ran" ]
}

@test "a file that a run stops ignoring or moves in from outside is not taken for its work" {
  mkdir logs
  echo precious | tee logs/a.log >"$TMP/outside"
  eventually perl -MTime::HiRes=stat,time -e 'exit(time - (stat shift)[9] < 0.05)' "$TMP/outside"
  does "$(shell ": >.gitignore; mv $TMP/outside moved; echo x >logs/new")"

  run -0 raider undo

  has "$output" "left as it is: 'moved'"
  [ "$(cat logs/* moved)" = $'precious\nprecious' ]
}

@test "files in a submodule come back, and what it ignores and a run makes stays" {
  mkdir "$TMP/library"
  (cd "$TMP/library" && work_tree && echo out >.gitignore && git commit -qam Ignore)
  git -c protocol.file.allow=always submodule -q add "$TMP/library"
  does "$(shell 'echo new >library/file; echo built >library/out')"

  raider undo

  [ "$(cat library/file)" = old ]
  [ -e library/out ]
}

@test "a root below the top of the work tree covers itself alone" {
  mkdir part
  echo old >part/file
  git add part
  cd part
  does "$(shell 'echo new | tee file >../file')"

  raider undo

  [ "$(cat file ../file)" = $'old\nnew' ]
}

@test "a root that git ignores counts as outside git" {
  mkdir -p old.log/deep
  for folder in old.log old.log/deep; do
    does "$(writes note x)" -r "$folder"
    run -0 raider undo -r "$folder"
    has "$output" "only the file tools' changes"
    [ ! -e "$folder/note" ]
  done
}

@test "a checkpoint outlives git's copy of what was only staged" {
  echo staged >file && git add file
  does "$(shell 'echo new >file')"
  git add file && git prune --expire=now

  raider undo

  [ "$(cat file)" = staged ]
}

@test "the store outlasts git clean and a rename of the project" {
  echo uncommitted >file
  does "$(shell 'git reset --hard; git clean -fdx')"
  mv "$ROOT" "$TMP/renamed"

  raider undo -r "$TMP/renamed"

  [ "$(<"$TMP/renamed/file")" = uncommitted ]
}

@test "a change of one line adds little to the store, in each new session too" {
  mkdir many
  (cd many && seq 3000 | xargs touch && git add .)
  head -c 5M /dev/urandom >untracked
  records 'echo one >>file' --session 20260101-000000-aaaa
  before=$(du -sk "$(store)objects" | cut -f1)

  records 'echo two >>file' --session 20260101-000000-bbbb

  (($(du -sk "$(store)objects" | cut -f1) - before < 80))
}

# copies COUNT: so many more of the newest checkpoint
copies() {
  local files=("$(store)"log/*) number
  for ((number = ${#files[@]} + 1; number <= ${#files[@]} + $1; ++number)); do
    printf '%slog/%010d-20260101-000000-0000\0' "$(store)" "$number"
  done | xargs -0 sh -c 'tee "$@" <"$0" >/dev/null' "${files[-1]}"
}

@test "limit: past the newest 100, checkpoints go after 30 days, also while another run is open" {
  capped
  echo first >note
  records 'echo second >note'
  ages 2
  records 'echo undone >file'
  raider undo
  ages 29
  records 'echo third >note'
  copies 120
  echo needed >loose
  start_talking "$TMP/long" raider-checkpoint record
  echo '{"type":"change.due"}' >&7
  eventually grep -q ready "$TMP/long"
  echo changed >loose

  records 'echo fourth >note' 7>&-

  [ "$(raider-checkpoint list | wc -l)" = 124 ]
  run ! grep -r first "$(store)objects"
  grep -rq undone "$(store)objects"
  exec 7>&-
  wait "$pid"
  raider undo
  [ "$(<loose)" = needed ]
}

@test "limit: 2,000 checkpoints of a batch, which leave those of a person alone" {
  capped
  records 'echo mine >file' --attended --session 20260101-000000-aaaa
  records 'touch one'
  copies 2022

  records 'touch two'

  [ "$(find "$(store)log" -type f | wc -l)" = 2001 ]
  raider undo aaaa
  [ "$(<file)" = old ]
}

@test "a store that cannot be written is a warning, and the run goes on" {
  head -c 300000 /dev/zero >untracked
  mkdir "$TMP/swap"
  executable "$TMP/swap/raider-checkpoint" <<EOF
#!/bin/bash
ulimit -f 0
trap '' XFSZ
exec "$BUILD/bin/raider-checkpoint" "\$@"
EOF

  RAIDER_EXEC_PATH=$TMP/swap run -0 does "$(writes file new; shell 'echo x >other')"

  has "$output" "this run cannot be undone"
  [ "$(cat file other)" = newx ]
  [ -z "$(find ~/.raider -name 'new-*')" ]
}

@test "an old store that is a link, or came with a repository, is not believed" {
  mkdir .raider
  cp -r "$REPO/t/released/0.1.0/checkpoints" "$TMP/elsewhere"
  chmod -R go= "$TMP/elsewhere"
  ln -s "$TMP/elsewhere" .raider/checkpoints
  run -1 raider undo
  has "$output" "it is a symbolic link"

  rm .raider/checkpoints
  mv "$TMP/elsewhere" .raider/checkpoints
  chmod 755 .raider/checkpoints
  run -1 raider undo
  has "$output" "not private to you"
  has "$output" "nothing to undo"
}

@test "a checkpoint that names a path outside, in .git or through a link writes nothing" {
  does "$(shell 'rm file')"
  ln -s "$TMP/home" link
  record=$(echo "$(store)"log/*)
  cp "$record" "$TMP/record"
  before=$(state "$TMP/home" && state)
  for path in ../home/planted "$TMP/home/planted" .git/hooks/planted .GIT/planted link/planted; do
    sed -z "s| file\$| $path|" "$TMP/record" >"$record"
    run -1 raider undo
    has "$output" "'$path'"
  done
  [ "$(state "$TMP/home" && state)" = "$before" ]
}

@test "damaged content stops an undo before it writes, and a later format is skipped" {
  does "$(shell 'echo new >file; echo x >a')"
  echo damage >>"$(store)objects/$(git rev-parse HEAD:file)"
  run -1 raider undo
  has "$output" "is damaged"
  [ -e a ]

  sed -i '1s/"version":1/"version":2/' "$(store)"log/*
  run -1 raider undo
  has "$output" "its format is not version 1"
}

@test "a tree large enough for several threads is patched and undone, new paths deep in it too" {
  mkdir -p d{1..20}/e{1..15}
  echo same | tee d{1..20}/e{1..15}/f{1,2} >/dev/null
  git add d1 d2*
  before=$(state)
  script <<<"$(shell 'echo new | tee d{1..20}/e7/f1 >d9/e9/new; rm -r d2/e2 d3/e3/f1; mkdir -p d3/e3/f1/in')"

  run -0 --separate-stderr raider -n --patch --allow Bash Go
  [ "$(grep -c ^diff <<<"$output")" = 24 ]
  [ -z "$(ls -A "$TMPDIR")" ]

  raider -n --allow Bash Go
  raider undo
  [ "$(state)" = "$before" ]
}
