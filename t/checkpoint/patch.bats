# raider --patch.

load ../lib/common
load ../lib/undo
load ../lib/agents

@test "the diff applies on top of uncommitted changes, the tree is untouched and the answer is on stderr" {
  work_tree
  echo "a tpyo" >>file
  echo loose >untracked
  before=$(state)
  script <<<"$(writes file $'old\na typo\n'; writes untracked $'tight\n')"

  raider -n --patch "fix the typo" >"$TMP/diff" 2>"$TMP/said"

  [ "$(state)" = "$before" ]
  has "$(cat "$TMP/said")" Done.
  git apply "$TMP/diff"
  [ "$(cat file untracked)" = $'old\na typo\ntight' ]
  [ -z "$(ls -A "$TMPDIR")" ]
  [ ! -e ~/.raider/undo ]
}

@test "binary files, modes, links, odd names, CRLF and deletions survive, in git or not" {
  change='printf "\0\1" >binary; chmod +x script; ln -s file link; rm gone; mkdir -p "a b/é"
    echo x >"a b/é/\"q"; printf "more\r\nend" >>crlf; rm swap; mkdir swap; echo x >swap/in'
  for setup in true work_tree; do
    mkdir "$ROOT/$setup" && cd "$ROOT/$setup"
    echo x | tee script gone >swap
    printf 'one\r\n' >crlf
    $setup
    git config --global diff.noprefix true
    git config --global color.ui always
    cp -a . "$TMP/$setup"
    (cd "$TMP/$setup" && bash -c "$change")
    script <<<"$(shell "$change")"

    raider -n --patch --allow Bash Go | git apply

    [ "$(state)" = "$(state "$TMP/$setup")" ]
  done
}

@test "from a subfolder the diff applies there" {
  work_tree
  mkdir part && cd part
  echo old >inner
  script <<<"$(writes inner $'new\n')"

  raider -n --patch Go | git apply

  [ "$(cat inner)" = new ]
}

@test "nothing reaches the project, even with bypassPermissions" {
  work_tree
  ln -s "$ROOT/file" absolute
  before=$(state)

  run -0 --separate-stderr does "$(
    writes "$ROOT/file" new
    writes absolute new
    shell "echo new >$ROOT/file; echo new >absolute"
    shell 'git commit -q --allow-empty -m Mine && git push -q origin HEAD:pushed'
    echo '{"type":"tool.call","name":"enter_worktree","arguments":{"name":"w"}}'
    echo '{"type":"tool.call","name":"agent","arguments":{"description":"d","prompt":"p","isolation":"worktree"}}'
  )" --patch

  [ -z "$output" ]
  has "$stderr" "no file has changed"
  [ "$(state)" = "$before" ]
  [ ! -e .raider/worktrees ]
}

@test "git works in the copy, and a commit there does not hide a change" {
  work_tree
  echo dirty >file
  script <<<"$(shell 'git status -s >status; git log --format=%s >>status; git add . && git commit -qm All')"

  raider -n --patch --allow Bash Go | git apply

  [ "$(cat status)" = $' M file\n?? status\nStart' ]
}

@test "commands still need consent, deny rules hold in the copy, and ignored files are kept" {
  work_tree
  script <<<"$(shell 'echo x >by-command'; writes file new; writes out.log x)"

  run -0 --separate-stderr raider -n --patch --deny 'Edit(./file)' Go

  [ -z "$output" ]
  has "$stderr" "is kept in '$(echo "$TMPDIR"/*.kept)': 'out.log'"
  [ "$(cat "$TMPDIR"/*.kept/out.log)" = x ]
}

@test "a subagent works in the copy too" {
  work_tree
  for_prompt Go model_calls agent "$(spawns Change)"
  for_prompt Change model_calls write_file '{"path":"note","content":"x"}'
  for_prompt Change model_says Changed.
  for_prompt Go model_says Done.
  for_prompt Go model_says Done.

  run -0 --separate-stderr raider -n --patch Go

  has "$output" "+++ b/note"
  [ ! -e note ]
}

@test "a failed run prints no diff, and keeps it in a file" {
  writes note x >"$TMP/turns"

  RAIDER_REPLAY=$TMP/turns run -1 --separate-stderr raider -n --patch Go

  [ -z "$output" ]
  has "$stderr" "diff so far is in '$TMPDIR/"
  grep -q '^+++ b/note' "$TMPDIR"/*.diff
}

@test "it does not go with the REPL, --rpc or --tool-runner" {
  run -2 raider --patch -i
  run -2 raider --patch --rpc
  run -2 raider --patch --tool-runner true Go
  has "$output" "exclude each other"
}

@test "a change too large for a diff loses none of the run's work" {
  model_calls bash '{"command":"echo work > small; truncate -s 33M large"}'
  model_says ok

  run -1 --separate-stderr raider --patch --allow Bash Go

  [ -z "$output" ]
  has "$stderr" "$(echo "$TMPDIR"/*.kept)"
  [ "$(cat "$TMPDIR"/*.kept/small)" = work ]
}
