#!/usr/bin/env bats
# /rewind, /resume, /export and /copy.
load ../lib/common
load ../lib/rpc
load ../lib/schema
load ../lib/terminal

# Three turns, each of which adds its word to the file `log`.
three_turns() {
  local word
  git init -q
  executable add <<<$'#!/bin/sh\necho "$1" >>log'
  for word in one two three; do
    model_calls bash "{\"command\":\"./add $word\"}"
    model_says "did $word"
  done
  model_says "went on"
  "$1" --allow Bash
  for word in one two three; do
    enters "add $word"
    shows "did $word"
    eventually runs_ended "$word"
  done
}

runs_ended() { sed -n "/did $1/,\$p" .raider/sessions/*.jsonl | grep -q run.finished; }

@test "Esc twice picks a prompt, and conversation and files go back while the journal keeps all" {
  WIDTH=60 three_turns repl
  idles

  presses Escape Escape
  shows "▸ add three"
  presses Down Enter
  shows "▸ both"
  presses Enter
  shows "2  no"
  enters yes
  at_row "❯ add two"

  [ "$(cat log)" = one ]
  enters " again"
  has "$(heard 6)" "add two again"
  has "$(cat "$MODEL/6.json")" "did one"
  lacks "$(cat "$MODEL/6.json")" "did two"
  shows "went on"
  presses C-d
  exits 0
  has "$(cat .raider/sessions/*.jsonl)" "did three"
  fits_schema journal .raider/sessions/*.jsonl

  model_says resumed
  raider --continue next
  has "$(cat "$MODEL/7.json")" "went on"
  lacks "$(cat "$MODEL/7.json")" "did three"
}

@test "on a dumb terminal /rewind goes by numbers, and restores the files or the conversation alone" {
  three_turns dumb_repl

  enters /rewind
  shows "3  add one"
  enters 1
  shows "3  files"
  enters 3
  shows "2  no"
  enters 1
  eventually not grep -q three log
  enters "/rewind r2 conversation"
  shows "The prompt was: add two"

  [ "$(cat log)" = $'one\ntwo' ]
  enters next
  heard 6
  lacks "$(cat "$MODEL/6.json")" "did two"
}

@test "a script rewinds through --rpc, and what is wrong with its command is named" {
  model_says first
  model_says second
  rpc_start

  n=0
  for line in /rewind one two /rewind "/rewind r2" "/rewind r9" "/rewind r2 all" "/rewind r2 both" /rewind; do
    rpc_send "{\"type\":\"prompt\",\"content\":\"$line\",\"id\":$((++n))}"
  done
  rpc_end

  check 'map(select(.type == "reply")) | (.[0].error | test("no prompt yet")) and
    (.[3].menu.choices | map(.value)) == ["/rewind r2", "/rewind r1"] and
    .[4].menu.choices[0].value == "/rewind r2 both" and (.[5].error | test("r9")) and
    (.[6].error | test("usage")) and .[7].draft == "two" and
    (.[8].menu.choices | map(.label)) == ["one"]' "$EVENTS"
  fits_schema rpc:output "$EVENTS"
}

earlier_sessions() {
  model_says "noted: **heron**"
  model_says "noted: otter"
  model_says "a quick one"
  raider -i <<<"the bird is a heron"
  raider -i <<<"the beast is an otter"
  raider "just once"
}

@test "session resume lists conversations first, searches, and shows where things stood" {
  earlier_sessions
  model_says "it was heron"
  WIDTH=60 repl session resume

  shows "just once"
  [ "$(screen | grep -oE 'bird|beast|just once' | paste -sd,)" = "beast,bird,just once" ]
  types BIRD
  shows "▸ the bird"
  presses Enter
  shows "noted: heron"
  has "$(screen)" $'❯ the bird is a heron\n\nnoted: heron'
  enters "which bird?"

  shows "it was heron"
  has "$(cat "$MODEL/3.json")" "noted: **heron**"
  [ "$(grep -l 'which bird' .raider/sessions/*.jsonl)" = "$(grep -l 'is a heron' .raider/sessions/*.jsonl)" ]
}

@test "a /resume that fails or is called off leaves the conversation as it was" {
  earlier_sessions
  model_says "noted: wren"
  model_says "still wren"
  dumb_repl
  enters "now a wren"
  shows "noted: wren"

  enters "/resume ffff0"
  shows "ffff0'"
  enters /resume
  shows "A number picks"
  presses Enter
  at_row ">"
  enters "go on"

  shows "still wren"
  has "$(cat "$MODEL/4.json")" "noted: wren"
  enters /resume
  at_row ">"
  eventually sh -c "tmux -S '$TMP/tmux' capture-pane -p -S - | grep -c 'A number picks' | grep -x 2"
  enters 1
  shows "noted: otter"
}

@test "/export writes the session as Markdown, and never over a file" {
  model_says "the answer"
  echo mine >taken.md

  run -0 raider -i <<<$'/export\nthe question\n/export\n/export taken.md'

  has "$output" "no prompt yet"
  has "$(cat raider-*.md)" "the question"
  has "$(cat raider-*.md)" "the answer"
  has "$output" "File exists"
  [ "$(cat taken.md)" = mine ]
}

@test "/copy puts the last answer on the clipboard, through tmux or the terminal" {
  model_says $'**one**\e[2J'
  model_says "two"
  repl
  enters /copy
  shows "no answer to copy"
  enters hello
  shows "tokens 10 in"
  enters /copy
  shows "copied with tmux"
  [ "$(term show-buffer)" = '**one**' ]

  term set -s set-clipboard on
  term_run "env -u TMUX raider"
  shows "/help lists"
  enters hello
  shows "tokens 10 in"
  enters /copy
  shows "terminal's clipboard"
  [ "$(term show-buffer)" = two ]
}
