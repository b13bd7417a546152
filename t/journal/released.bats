# The journals and checkpoints that release 0.1.0 stored. Never make these files anew.
#
# A scripted model's first run changed `file`, made `made/note` and deleted `link`, `script` and
# `untracked`. Then came a compaction, a second run that made a task, and a fork.

load ../lib/common
load ../lib/undo
load ../lib/schema
load ../lib/sessions

SESSION=20270102-111920-4b13
FORK=20270102-111921-30a5

setup() {
  common_setup
  umask 022
  work_tree
  local stored=$REPO/t/released/0.1.0 id
  for id in "$SESSION" "$FORK"; do
    sed "s|@ROOT@|$ROOT|g" "$stored/sessions/$id.jsonl" | journal "$id"
  done
  cp -r "$stored/checkpoints" .raider
  chmod -R go= .raider/checkpoints
  mkdir made
  echo new >file
  echo x >made/note
}

@test "its journals are listed and shown whole" {
  run -0 raider session list --json
  check ".[0].sessions | map([.id, .runs, .status, .damaged]) == [[\"$FORK\", 0, \"empty\", 0], [\"$SESSION\", 2, \"completed\", 0]]"

  raider session show "$SESSION" --events | cmp - ".raider/sessions/$SESSION.jsonl"
  fits_schema journal .raider/sessions/*.jsonl
  run -0 raider-encode --json <".raider/sessions/$SESSION.jsonl"
  check '.[0].response == "Second answer."'
}

@test "its session goes on from the compaction, with the calls, and so does the fork" {
  model_says ok
  model_says ok

  raider -n --session "$SESSION" --history full Third
  raider -n --session "$FORK" Third

  for request in 0 1; do
    has "$(conversation $request)" $'The summary.\nuser: Second question'
    has "$(conversation $request)" $'assistant: Second answer.\nuser: Third'
    lacks "$(conversation $request)" "First answer"
  done
  has "$(conversation 0)" $'tool: new\ntool: Created task #1'
  run -0 raider-journal history "$FORK" --status-fd 2
  check 'map(.todos // empty)[0][0].content == "Tidy up"'
}

@test "its checkpoint is undone and redone" {
  after=$(state)

  raider undo "$SESSION"

  [ "$(cat file untracked script)" = $'old\nloose\n#!/bin/sh' ]
  [ "$(readlink link)" = file ]
  [ -x script ]
  [ ! -e made ]
  raider undo
  [ "$(state)" = "$after" ]
}

@test "its session replays from the tree that the checkpoint holds" {
  run -0 raider replay "$SESSION" --permission-mode bypassPermissions
  has "$output" "5 calls as recorded"
}
