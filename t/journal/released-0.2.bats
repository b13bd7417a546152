# The journals and checkpoints that release 0.2.0 stored. Never make these files anew.
#
# A scripted model's first run changed `file`, made `made/note` and deleted `link`, `script` and
# `untracked`. The second made a task and `größer.txt`. The third wrote `third` and failed, and an
# undo took that back. Then came a fork.

load ../lib/common
load ../lib/undo
load ../lib/schema
load ../lib/sessions

SESSION=20270102-195517-e76b
FORK=20270102-195517-dd7b
UNDO=20270102-195517-1175
STORED=$REPO/t/released/0.2.0

setup() {
  common_setup
  umask 022
  work_tree
  local id
  for id in "$SESSION" "$FORK"; do
    sed "s|@ROOT@|$ROOT|g" "$STORED/sessions/$id.jsonl" | journal "$id"
  done
  install_store
  mkdir made
  echo new >file
  echo x >made/note
  echo second >größer.txt
}

install_store() {
  cp -r "$STORED/checkpoints" .raider
  chmod -R go= .raider/checkpoints
}

@test "its journals are listed and shown whole" {
  run -0 raider session list --json
  check ".[0].sessions | map([.id, .runs, .status, .damaged]) | sort == [[\"$FORK\", 0, \"empty\", 0], [\"$SESSION\", 3, \"failed\", 0]]"

  raider session show "$SESSION" --events | cmp - ".raider/sessions/$SESSION.jsonl"
  fits_schema journal .raider/sessions/*.jsonl
}

@test "its session goes on with its model, its calls, its tasks and its failed run, and so does the fork" {
  model_calls task_list '{}'
  model_says ok
  model_says ok
  unset RAIDER_MODEL

  raider -n --session "$SESSION" Fourth
  raider -n --session "$FORK" -m other Fourth

  check '.[0].model == "scripted"' "$MODEL/0.json"
  has "$(conversation 0)" $'user: First question\nassistant: Let me look.\ntool: '
  has "$(conversation 0)" $'assistant: Second answer.\nuser: Third question'
  has "$(model_heard 1)" "Tidy up"
  same=$'user: First question\nassistant: First answer.\nuser: Second question\nassistant: Second answer.\nuser: Fourth'
  [ "$(conversation 2)" = "$same" ]
}

@test "its store moves out of the work tree whole, and each run is undone in turn" {
  run -0 raider-checkpoint list

  check 'map([.id[-4:], .undone]) == [["1175", null], ["109d", true], ["5bf0", null], ["c46f", null]]'
  fits_schema checkpoint:output <(echo "$output")
  [ ! -e .raider/checkpoints ]
  diff -r "$STORED/checkpoints/objects" "$(store)objects"
  [ "$(raider-checkpoint show "$UNDO" third)" = "taken back" ]
  raider undo "$SESSION"
  [ ! -e größer.txt ]
  raider undo "$SESSION"
  [ "$(cat file untracked script)" = $'old\nloose\n#!/bin/sh' ]
  [ "$(readlink link)" = file ]
  [ -x script ]
  [ ! -e made ]
}

@test "a run migrates the store before git clean can reach it, and a migration that broke off goes on" {
  raider-checkpoint list >/dev/null
  rm "$(store)"log/*-{109d,1175}
  install_store

  does "$(shell 'git clean -fdx')"

  [ "$(raider-checkpoint list | wc -l)" = 5 ]
  raider undo
  raider undo "$UNDO"
  [ "$(cat third größer.txt)" = $'taken back\nsecond' ]
}

@test "the store stays where it is while the older raider uses it" {
  exec 8>.raider/checkpoints/lock
  flock -s 8
  raider-checkpoint list 8>&-
  [ -d .raider/checkpoints/log ]

  exec 8>&-
  [ "$(raider-checkpoint list | wc -l)" = 4 ]
}

@test "its session replays from the tree that the checkpoint holds" {
  run -0 raider replay "$SESSION" --permission-mode bypassPermissions
  has "$output" "6 calls as recorded"
}
