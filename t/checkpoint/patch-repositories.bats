# raider --patch in repositories that are out of the ordinary, and work that no diff can hold.

load ../lib/common
load ../lib/undo
load ../lib/faults

# origin [OPTION...]: a repository to clone, with two commits and two folders
origin() {
  mkdir "$TMP/origin"
  (
    cd "$TMP/origin" && git init -q "$@" && work_tree && mkdir in out
    printf '\0one' | tee in/binary >out/binary
    echo other >out/other
    git add . && git commit -qm Second
    git config uploadpack.allowFilter true
  )
}

# A run finds a clean work tree with its history, commits, and its diff applies.
patch_applies() {
  script <<<"$(shell 'git status -s >status.tmp; git log -1 --format=%s >>status.tmp; mv status.tmp status
    echo new >file; printf "\0two" >in/binary; git commit -qam Mine && touch committed')"
  raider -n --patch --allow Bash Go >"$TMP/diff"
  git apply "$TMP/diff"
  [ "$(cat status file committed)" = $'?? status.tmp\nSecond\nnew' ]
  printf '\0two' | cmp - in/binary
  [ -z "$(ls -A "$TMPDIR")" ]
}

@test "a shallow clone" {
  origin
  git clone -q --depth 1 "file://$TMP/origin" .
  patch_applies
}

@test "a partial and sparse clone" {
  origin
  git clone -q --filter=blob:none --sparse "file://$TMP/origin" .
  git sparse-checkout set in
  patch_applies
  [ ! -e out ]
}

@test "a repository with SHA-256, where undo works too" {
  origin --object-format=sha256
  git clone -q "$TMP/origin" .
  patch_applies
  does "$(shell 'rm out/other')"
  raider undo
  [ -e out/other ]
}

@test "files that a filter cleans and smudges" {
  origin
  git clone -q "$TMP/origin" .
  git config filter.turn.clean 'tr a-z n-za-m'
  git config filter.turn.smudge 'tr a-z n-za-m'
  echo 'file filter=turn' >.gitattributes
  git add .gitattributes && git add --renormalize . && git commit -qm Second
  patch_applies
}

@test "a file that cannot be read is named, and left out of the copy" {
  work_tree
  needs_user
  echo secret >closed
  chmod 0 closed
  script <<<"$(writes file $'new\n')"

  run -0 --separate-stderr bash -c "$(as_user 'raider -n --patch Go')"

  has "$stderr" "cannot be read: 'closed'"
  [ "$(grep ^diff <<<"$output")" = "diff --git a/file b/file" ]
}

@test "a stash and a new repository are kept beside the diff, and a cache is not" {
  work_tree
  echo __pycache__ >>.gitignore && git commit -qam Ignore
  script <<<"$(shell 'echo stashed >file; git stash -q; git init -q inner; echo x >inner/a
    mkdir __pycache__; touch __pycache__/a.pyc')"

  run -0 --separate-stderr raider -n --patch --allow Bash Go

  has "$output" "+++ b/inner/a"
  has "$stderr" "kept': '.git', 'inner/.git'"
  [ "$(git -C "$TMPDIR"/*.kept show stash:file)" = stashed ]
}
