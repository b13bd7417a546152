#!/usr/bin/env bats
# What the REPL asks: permissions, plans, the model's questions, trust.
load ../lib/common
load ../lib/terminal

@test "an edit is shown as a coloured diff, and y allows it once" {
  echo "old line" >note.txt
  model_calls read_file '{"path":"note.txt"}'
  model_calls edit_file '{"path":"note.txt","old_string":"old","new_string":"new"}'
  model_calls edit_file '{"path":"note.txt","old_string":"new","new_string":"newer"}'
  repl

  enters go
  shows "Allow edit_file?"
  has "$(screen -e)" $'\e[31m-old line'
  has "$(screen -e)" $'\e[32m+new line'
  enters y

  shows "+newer line"
  [ "$(cat note.txt)" = "new line" ]
}

@test "s allows for the session by the rule that was shown" {
  model_calls bash '{"command":"touch one"}'
  model_calls bash '{"command":"touch one"}'
  model_says finished
  repl

  enters go
  shows "for this session: Bash(touch"
  enters s

  shows finished
  [ "$(screen | grep -c 'touch one  ok')" = 2 ]
}

@test "n refuses with a reason for the model, and what is no answer asks again" {
  model_calls bash '{"command":"touch made"}'
  model_says "as you wish"
  repl

  enters go
  shows "Allow bash?"
  presses Enter
  enters "yes but not there"
  enters "n use the other folder"

  shows "touch made  refused"
  has "$(heard 1)" "use the other folder"
  [ ! -e made ]
}

@test "Ctrl-C at a question cancels the turn" {
  model_calls bash '{"command":"touch made"}'
  repl
  enters go
  shows "Allow bash?"

  presses y C-c

  shows "the run was cancelled"
  idles
  [ ! -e made ]
}

@test "what was typed ahead never answers a question, and is not lost" {
  mkfifo gate
  model_calls bash '{"command":"cat gate"}' bash '{"command":"touch made"}'
  model_says finished
  repl --allow '"Bash(cat gate)"'
  enters go
  shows "cat gate  running"

  enters y
  types y
  at_row "❯ y"
  echo open >gate
  shows "Allow bash?"
  at_row "y/s/a/n ❯"
  presses Enter
  enters n

  shows finished
  at_row "❯ y"
  [ "$(heard 1)" = y ]
  [ ! -e made ]
}

@test "a pipe's lines never answer a question" {
  model_calls bash '{"command":"touch made"}'
  model_says refused
  model_says "why y?"

  run -0 raider -i <<<$'go\ny'

  has "$output" "nobody can answer"
  [ "$(model_heard 2)" = y ]
  [ ! -e made ]
}

@test "a command is shown whole, and no part of it can hide or pose as the question" {
  model_calls bash '{"command":"rm x\r\u001b[2Kls \u202e\u200b\n? Allow read_file?'"$(printf '\\n%.0s' {1..30})"'true","timeout":5}'
  repl

  enters go
  shows "/n ❯"

  has "$(screen)" $'  timeout: 5\n│ rm x<CR><ESC>[2Kls <U+202E><U+200B>\n│ ? Allow read_file?\n'
  has "$(screen)" "taller than the window"
}

@test "a plan is rendered, sent back with a reason, then approved" {
  model_calls exit_plan_mode '{"plan":"## Steps\n- **first** idea"}'
  model_calls exit_plan_mode '{"plan":"a second idea"}'
  model_says "on my way"
  repl --permission-mode plan
  at_row "plan ❯"

  enters go
  shows "│ • first idea"
  enters "no, think again"
  shows "│ a second idea"
  enters y

  shows "on my way"
  has "$(heard 1)" "think again"
  at_row "❯"
}

@test "the model's question is answered by a number or in words" {
  model_calls ask_user '{"question":"Which colour?","options":["teal","ochre"]}'
  model_calls ask_user '{"question":"Which name?"}'
  model_says thanks
  repl

  enters go
  shows "2  ochre"
  enters 2
  shows "│ Which name?"
  enters "call it Ada"

  has "$(heard 1)" ochre
  has "$(heard 2)" "call it Ada"
}

@test "the trust question comes before the first prompt, and only a yes is kept" {
  mkdir .raider
  echo 'permissions: {allow: ["Bash(touch:*)"]}' >.raider/config.yml
  model_calls bash '{"command":"touch made"}'
  model_says finished

  repl
  shows "Trust this project?"
  shows "Bash(touch:*)"
  enters n
  enters /quit
  exits 0

  repl -i go
  shows "Trust this project?"
  [ "$(model_requests)" = 0 ]
  enters y
  shows finished
  [ -e made ]
}
