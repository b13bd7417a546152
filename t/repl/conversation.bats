#!/usr/bin/env bats
# The REPL on a terminal: conversations, signals and exits.
load ../lib/common
load ../lib/terminal

@test "a conversation keeps its history until /clear" {
  model_says "first answer"
  model_says "second answer"
  model_says "third answer"
  repl
  has "$(screen)" "openai scripted"

  enters "first question"
  shows "tokens 10 in, 5 out ·"
  enters "second question"
  shows "second answer"
  enters /clear
  enters "third question"
  shows "third answer"

  has "$(cat "$MODEL/1.json")" "first answer"
  lacks "$(cat "$MODEL/2.json")" "first question"
  [ "$(screen | grep -c 'first answer')" = 1 ]
}

@test "the command that the REPL prints on leaving resumes its session" {
  model_says "noted: heron"
  model_says "it was heron"
  repl
  enters "the word is heron"
  shows "tokens 10 in"
  presses C-d
  exits 0

  repl "$(screen | sed -n 's/^to go on: raider //p')"
  has "$(screen)" "session $(basename .raider/sessions/*.jsonl .jsonl)"
  enters "which word?"
  shows "it was heron"
  has "$(cat "$MODEL/1.json")" "noted: heron"
}

@test "a failed turn and an unknown command leave the REPL usable" {
  model_turn '{"raw":{"status":400,"body":"{\"error\":{\"message\":\"bad day\"}}"}}'
  model_says "better now"
  repl

  enters hello
  shows "bad day"
  idles
  enters /nonsense
  shows "unknown command"
  enters again
  shows "better now"
}

@test "text shows while it arrives, and Ctrl-C cancels the reply but keeps the session" {
  model_turn '{"text":"so far so good","stall_after":-30}'
  model_says "still here"
  repl

  enters hello
  shows "so far so good"
  presses C-c
  shows "the run was cancelled"
  enters again
  shows "still here"

  check 'map(select(.type == "run.finished").status) == ["cancelled", "completed"]' .raider/sessions/*.jsonl
}

@test "Ctrl-C ends a running tool" {
  model_calls bash '{"command":"echo $$ >pid; exec sleep 60"}'
  repl --allow Bash

  enters go
  eventually test -s pid
  shows "exec sleep 60  running"
  presses C-c
  shows "exec sleep 60  cancelled"
  eventually is_gone "$(cat pid)"
  idles
}

@test "a line typed during a run steers it, and half a line survives the output" {
  mkfifo gate
  model_calls bash '{"command":"cat gate"}'
  model_says "changed course"
  repl --allow Bash

  enters go
  shows "cat gate  running"
  enters "use tabs instead"
  types "half a li"
  at_row "❯ half a li"
  echo open >gate
  shows "tokens 20 in"

  has "$(heard 1)" "use tabs instead"
  at_row "❯ half a li"
}

@test "a background job that ends starts a turn above the line being typed" {
  mkfifo gate
  model_calls bash '{"command":"cat gate","run_in_background":true}'
  model_says "it is running"
  model_says "it has ended"
  repl --allow Bash
  enters go
  shows "tokens 20 in"
  types "half a line"

  echo open >gate

  shows "tokens 10 in"
  has "$(screen)" $'» news from the background\n\nit has ended'
  at_row "❯ half a line"
}

@test "Ctrl-C clears the line, and a second one leaves" {
  repl
  types "never mind"
  at_row "❯ never mind"

  presses C-c
  shows "Ctrl-C again"
  at_row "❯"
  presses C-c C-c
  exits 0
}

@test "TERM during a run records its end, restores the terminal and is exit 0" {
  model_stalls
  repl
  enters hello
  heard 0

  kill -TERM "$(cat "$TMP/pid")"

  exits 0
  check '.[-1] | .type == "run.finished" and .status == "cancelled"' .raider/sessions/*.jsonl
}

@test "a window that is closed leaves no process behind" {
  model_calls bash '{"command":"echo $$ >pid; exec sleep 60"}'
  repl --allow Bash
  enters go
  eventually test -s pid

  term kill-session -t main

  eventually is_gone "$(cat "$TMP/pid")"
  eventually is_gone "$(cat pid)"
}

@test "Ctrl-C leaves while the driver is still starting" {
  executable "$TMP/slow/raider" <<<$'#!/bin/sh\necho $$ >pid; exec sleep 60'
  term_run "RAIDER_EXEC_PATH='$TMP/slow' raider-repl"
  eventually test -s pid

  presses C-c

  exits 0
  is_gone "$(cat pid)"
}

@test "a driver that is killed is reported, and the terminal restored" {
  repl
  kill -KILL "$(pgrep -P "$(cat "$TMP/pid")")"
  exits 1
  shows "killed by SIGKILL"
}

@test "the driver's exit statuses pass through" {
  model_says hi
  repl
  enters hello
  shows "tokens 10 in"

  run -2 raider-repl -- --no-such-option
  has "$output" no-such-option
  run -3 raider-repl -- -e no-such-engine
  run -4 raider -i --continue
}

@test "Markdown is rendered, and no escape sequence of the model's reaches the terminal" {
  model_says $'# Title\n\n- **bold** and `code`\e]2;owned\e\\\e[2J\n\n| a | b |\n|---|--:|\n| x | 100 |'
  repl
  enters hello
  shows "tokens 10 in"

  has "$(screen)" $'❯ hello\n\nTitle\n\n• bold and code\n\na    b\n─  ───\nx  100\n'
  has "$(screen -e)" $'\e[36mcode'
  lacks "$(term display -p '#{pane_title}')" owned
}

@test "NO_COLOR leaves out the colours and TERM=dumb every escape sequence" {
  model_says '**loud**'
  model_says '**loud**'
  NO_COLOR=1 repl
  enters hello
  shows '**loud**'
  lacks "$(screen -e)" $'\e'

  run -0 env TERM=dumb SHELL=/bin/sh script -qec raider /dev/null <<<$'hello\n/quit'
  has "$output" '**loud**'
  lacks "$output" $'\e'
}

@test "a narrow window wraps at spaces, and a resize leaves no debris" {
  model_says "one two three four five six seven eight nine"
  WIDTH=30 repl
  enters hello
  shows "tokens 10 in"
  has "$(screen)" $'one two three four five six\nseven eight nine'
  types "a draft that nearly fills"
  at_row "❯ a draft that nearly fills"

  term resize-window -x 16

  at_row "  nearly fills"
  [ "$(screen | grep -c 'a draft')" = 1 ]
  has "$(screen -J)" "tokens 10 in"
}

@test "several changes of the task list in a row print it once" {
  model_calls task_create '{"subject":"Read it","description":"x"}' \
    task_create '{"subject":"Fix it","description":"x"}' task_update '{"taskId":"1","status":"completed"}'
  model_says "under way"

  run -0 raider -i <<<go

  has "$output" $'> go\n\n  ✓ Read it\n  ○ Fix it\n\nunder way'
}

@test "lines from a pipe are answered one by one, up to /quit" {
  model_says "answer one"
  model_says "answer two"

  run -0 raider -i < <(printf '\xef\xbb\xbf!echo shell; cat\r\n\r\none\r\n/help\r\ntwo\r\nQUIT\r\nthree')

  has "$output" $'\nshell\n'
  has "$output" $'> one\n\nanswer one'
  has "$output" $'\n/compact'
  lacks "$output" $'\e'
  [ "$(model_heard 1)" = two ]
  [ "$(model_requests)" = 2 ]
}
