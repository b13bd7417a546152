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

@test "an ignored file comes back if a file tool changed it" {
  echo old | tee edited.log >built.log
  does "$(shell 'echo new >built.log'; writes edited.log new)"

  raider undo

  [ "$(cat edited.log built.log)" = $'old\nnew' ]
}

@test "a file that a run stops ignoring or moves into view is not taken for its work" {
  mkdir logs
  echo precious | tee logs/a.log >b.log
  touch "$TMP/then"
  eventually perl -MTime::HiRes=stat,time -e 'exit(time - (stat shift)[9] < 0.05)' "$TMP/then"
  does "$(shell ': >.gitignore; mv b.log moved; echo x >logs/new')"

  run -0 raider undo

  has "$output" "left as it is: 'moved'"
  [ "$(cat logs/* moved)" = $'precious\nprecious' ]
}

@test "files in a submodule come back, and what it ignores is not stored" {
  mkdir "$TMP/library"
  (cd "$TMP/library" && work_tree && echo out >.gitignore && git commit -qam Ignore)
  git -c protocol.file.allow=always submodule -q add "$TMP/library"
  echo built >library/out
  does "$(shell 'echo new >library/file')"

  raider undo

  [ "$(cat library/file)" = old ]
  run ! grep -r built .raider/checkpoints/objects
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

@test "a huge file is not stored, and undo names it if it was changed" {
  capped
  truncate -s 5G huge
  does "$(shell 'echo new >file; echo >>huge')"

  run -1 raider undo

  has "$output" "for want of a copy (too large or unreadable): 'huge'"
  [ "$(cat file)" = old ]
  [ -e huge ]
  (($(du -sk .raider/checkpoints | cut -f1) < 200))
}

@test "a checkpoint outlives git's copy of what was only staged" {
  echo staged >file && git add file
  does "$(shell 'echo new >file')"
  git add file && git prune --expire=now

  raider undo

  [ "$(cat file)" = staged ]
}

@test "old checkpoints go when there are more than 100, with their content" {
  capped
  for number in {1..101}; do
    echo "$number" >note
    coproc raider-checkpoint record --session 20260101-000000-abcd
    echo '{"type":"change.due","paths":["note"]}' >&"${COPROC[1]}"
    read -r _ <&"${COPROC[0]}"
    echo changed >note
    recorder=$COPROC_PID input=${COPROC[1]}
    exec {input}>&-
    wait "$recorder"
  done

  [ "$(raider-checkpoint list | wc -l)" = 75 ]
  [ "$(find .raider/checkpoints/objects -type f | wc -l)" = 75 ]
  raider undo
  [ "$(cat note)" = 101 ]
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
  [ -z "$(find .raider/checkpoints -name 'new-*')" ]
}

@test "a link in the place of the store is not followed" {
  mkdir -m 700 "$TMP/elsewhere"
  for link in .raider .raider/checkpoints .raider/checkpoints/objects; do
    rm -rf .raider
    (umask 077 && mkdir -p "$(dirname $link)")
    ln -s "$TMP/elsewhere" $link
    run -0 does "$(writes file "$link")"
    has "$output" "this run cannot be undone: cannot use '$ROOT/$link': it is a symbolic link"
    [ -z "$(ls -A "$TMP/elsewhere")" ]
  done
}

@test "a store that came with a repository is not believed" {
  does "$(shell 'echo new >file')"
  git add -f .raider/checkpoints file && git commit -qm Ship
  git clone -q . "$TMP/clone"

  run -1 raider undo -r "$TMP/clone"

  has "$output" "not private to you"
  [ "$(cat "$TMP/clone/file")" = new ]
}

@test "a checkpoint that names a path outside, in .git or through a link writes nothing" {
  does "$(shell 'rm file')"
  ln -s "$TMP/home" link
  record=$(echo .raider/checkpoints/log/*)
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
  echo damage >>".raider/checkpoints/objects/$(git rev-parse HEAD:file)"
  run -1 raider undo
  has "$output" "is damaged"
  [ -e a ]

  sed -i '1s/"version":1/"version":2/' .raider/checkpoints/log/*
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
