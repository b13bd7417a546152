#!/usr/bin/env bats
# The keys that steer a turn: Esc, Shift-Tab, Ctrl-G and Tab.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/terminal

@test "Esc cancels a reply, and the next line arrives whole however soon it is typed" {
  model_turn '{"text":"so far so good","stall_after":-30}'
  model_stalls
  model_says "still here"
  WIDTH=60 repl
  enters hello
  shows "so far so good"

  presses Escape
  shows "the run was cancelled"
  enters "be brief"
  [ "$(heard 1)" = "be brief" ]
  types $'\ehello again\r'

  shows "still here"
  [ "$(heard 2)" = "hello again" ]
}

@test "Esc cancels at a question, the keys behind it make the next line, and Alt keys still edit" {
  model_calls bash '{"command":"touch made"}'
  repl
  enters go
  shows "Allow bash?"

  types $'half an answer\ejust two'
  shows "the run was cancelled"
  presses M-b
  types X

  at_row "❯ just Xtwo"
  [ ! -e made ]
}

@test "with vi keys the first Esc is the editor's, and the second cancels" {
  echo 'set editing-mode vi' >~/.inputrc
  model_stalls
  repl
  enters hello
  heard 0

  types $'abc\e0x'
  at_row "❯ bc"
  lacks "$(screen)" cancelled
  presses Escape

  shows "the run was cancelled"
}

@test "Shift-Tab goes round the modes without bypass, and the next call of a run obeys" {
  mkfifo gate
  model_calls bash '{"command":"cat gate"}' write_file '{"path":"note","content":"hi"}'
  model_says finished
  WIDTH=60 repl --allow '"Bash(cat gate)"'
  enters go
  shows "cat gate  running"

  presses BTab
  at_row "acceptEdits ❯"
  echo open >gate
  shows finished
  [ -e note ]

  until cursor_row_is "❯"; do
    row=$(cursor_row)
    presses BTab
    eventually not cursor_row_is "$row"
  done
  check 'map(select(.type == "permission.mode").to) - ["sandboxed"] ==
    ["acceptEdits", "auto", "plan", "default"]' .raider/sessions/*.jsonl
}

@test "Ctrl-G edits the draft in the editor, and an editor that fails leaves it" {
  executable "$TMP/editor" <<'EOF'
#!/bin/sh
[ ! -e fail ] && printf '\357\273\277%s\r\nsecond line\r\n' "$(cat "$1")" >"$1"
EOF
  model_says ok
  EDITOR=$TMP/editor WIDTH=60 repl

  types "first line"
  presses C-g
  at_row "  second line"
  touch fail
  presses C-g
  shows "status 1"
  at_row "  second line"
  presses Enter

  has "$(heard 0)" $'first line\nsecond line'
}

@test "Tab queues a follow-up and a command waits, and both are shown until their turn" {
  mkfifo gate
  model_calls bash '{"command":"cat gate"}'
  model_says "first done"
  model_says "second done"
  WIDTH=60 repl --allow Bash
  enters go
  shows "cat gate  running"

  types "then paint it"
  presses Tab
  enters "use tabs"
  enters /metrics
  shows $'queued: /metrics'
  has "$(screen)" "queued: then paint it"
  echo open >gate

  shows "2 runs"
  [ "$(heard 1)" = "use tabs" ]
  lacks "$(cat "$MODEL/1.json")" "then paint it"
  [ "$(heard 2)" = "then paint it" ]
  lacks "$(screen)" queued:
}

@test "a cancel gives the queued lines back instead of running them" {
  model_stalls
  repl
  enters go
  heard 0
  types "then deploy"
  presses Tab
  shows "queued: then deploy"

  presses Escape

  shows "the run was cancelled"
  at_row "❯ then deploy"
  [ "$(model_requests)" = 1 ]
}

@test "on a dumb terminal /queue and /editor do what the keys do" {
  mkfifo gate
  model_calls bash '{"command":"touch started; cat gate"}'
  model_says "first done"
  model_says "second done"
  model_says "third done"
  EDITOR='echo from the editor >' dumb_repl --allow Bash
  enters go
  eventually test -e started

  enters "/queue and then this"
  echo open >gate
  shows "second done"
  enters /editor

  [ "$(heard 2)" = "and then this" ]
  [ "$(heard 3)" = "from the editor" ]
}
