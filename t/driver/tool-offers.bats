#!/usr/bin/env bats
# Which built-ins a model is offered, and those that need the driver's help.
load ../lib/common
load ../lib/tools

# offered N: the tools of request N, with a space around each
offered() { jq -r '" " + ([.tools[].function.name] | join(" ")) + " "' "$MODEL/$1.json"; }

@test "the first request stays under 8 KB, and under 4 KB with four tools" {
  git init -q
  model_says one
  model_says two

  raider hello
  raider --tools read_file,write_file,edit_file,bash hello

  (($(wc -c <"$MODEL/0.json") < 8000))
  (($(wc -c <"$MODEL/1.json") < 4000))
}

@test "RAIDER_ENABLE_TASKS=0 offers todo_write instead of the task tools" {
  model_says one
  model_calls todo_write '{"todos":[{"content":"Sail","status":"pending"}]}'
  model_says two

  raider hello
  RAIDER_ENABLE_TASKS=0 run -0 --separate-stderr raider --stream-json hello

  has "$(offered 0)" " task_create task_update task_list task_get "
  lacks "$(offered 0)" cron_
  has "$(offered 1)" " todo_write "
  lacks "$(offered 1)" task_
  check 'any(.type == "todo.updated" and .todos[0].content == "Sail")'
}

@test "the Perl tools come with --perl, the setting or a Perl workspace, unless the setting denies them" {
  for _ in {0..4}; do model_says ok; done

  raider hello
  raider --perl hello
  echo 'perl: true' >.raider/config.yml
  raider hello
  rm .raider/config.yml
  touch cpanfile
  raider hello
  echo 'perl: false' >.raider/config.yml
  raider hello

  local request
  for request in 1 2 3; do has "$(offered "$request")" " perl_eval perl_check perl_cpanm "; done
  lacks "$(offered 0)$(offered 4)" perl_
}

@test "with nobody to ask, ask_user fails and the run goes on" {
  model_calls ask_user '{"question":"Which?"}'
  model_says "I chose."

  run -0 --separate-stderr raider --stream-json hello

  check 'any(.type == "tool.result" and .status == "failed") and last.response == "I chose."'
}

@test "a one-shot run waits for its monitor, and the model hears what it printed" {
  model_calls monitor '{"description":"the build","command":"until [ -e go ]; do sleep 0.01; done; echo built"}'
  model_says "Waiting."
  model_says "It is built."
  start raider --dangerously-skip-permissions "Watch the build"
  eventually test -e "$MODEL/1.json"

  touch go
  wait "$pid"

  has "$(model_heard 2)" "<event>built</event>"
}

@test "an image that was read reaches the model, and the journal keeps it for a resume" {
  printf 'GIF89a and so on' >a.gif
  model_calls read_file '{"path":"a.gif"}'
  model_says "A picture."

  raider -o images=true "Look"

  has "$(cat "$MODEL/1.json")" "data:image/gif;base64,$(base64 a.gif)"
  grep -rq "$(base64 a.gif)" .raider
}

@test "raider tool marks the tools that a run would not offer" {
  has "$(raider tool | grep '^perl_eval')" "not offered"
  lacks "$(raider --perl tool | grep '^perl_eval')" "not offered"
  lacks "$(raider tool | grep '^task_list')" "not offered"
}
