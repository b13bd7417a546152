#!/usr/bin/env bats
# What the REPL shows of the work: diffs, output, reasoning, the standing line, the bell.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/terminal

@test "an edit that asks nothing shows its diff, and one that asked shows it only once" {
  echo "old line" >note.txt
  model_calls read_file '{"path":"note.txt"}'
  model_calls edit_file '{"path":"note.txt","old_string":"old","new_string":"new"}'
  model_calls write_file '{"path":"other.txt","content":"asked about\n"}'
  model_says finished
  WIDTH=60 repl --allow '"Edit(note.txt)"'

  enters go
  shows "Allow write_file?"
  enters y
  shows finished

  has "$(screen)" $'  │ -old line\n  │ +new line\n'
  has "$(screen -e | grep -F '+new line')" $'\e[32m'
  [ "$(screen | grep -c '+asked about')" = 1 ]
}

@test "a command shows its last lines while it runs, then its status, and Ctrl-O the rest" {
  mkfifo gate
  model_calls bash '{"command":"seq 101 130; printf \"\\033]2;owned\\007\"; cat gate; exit 3"}'
  model_says finished
  WIDTH=60 repl --allow Bash

  enters go
  shows "│ 130"
  has "$(screen)" running
  lacks "$(screen)" "│ 110"
  echo "the cause" >gate
  shows finished

  has "$(screen)" $'  │ Exit code 3\n  … 27 more lines (Ctrl-O shows all)\n  │ 128\n'
  has "$(screen)" "│ the cause"
  presses C-o
  shows "│ 110"
  lacks "$(term display -p '#{pane_title}')" owned
  check 'all(.type != "tool.progress")' .raider/sessions/*.jsonl
}

@test "a tool of the user's gives a diff and live output, and its control codes stay text" {
  mkfifo gate
  executable "$TMP/deploy" <<'EOF'
#!/bin/sh
[ "$1" = --describe ] && exec echo '{"name":"deploy","description":"d","parameters":{},"effect":"none","protocol":"jsonl","preview":true}'
[ "$1" = --preview ] && exec printf -- '-version 1\n+version\033[2J 2\n'
printf '%s\n' '{"type":"tool.progress","content":"step \u001b]2;owned\u00071 of 2"}'
cat gate
echo '{"type":"tool.result","content":"deployed"}'
EOF
  model_calls deploy '{}'
  model_says finished
  repl --tool "$TMP/deploy"

  enters go
  shows "│ step 1 of 2"
  lacks "$(term display -p '#{pane_title}')" owned
  : >gate
  shows finished

  has "$(screen)" $'│ -version 1\n  │ +version 2'
  lacks "$(screen)" "step 1"
}

@test "a dumb terminal gets the diff, why a call failed, and /expand" {
  model_calls write_file "$(seq 40 | jq -Rs '{path: "numbers", content: .}')" read_file '{"path":"nowhere"}'
  model_says finished
  dumb_repl --permission-mode acceptEdits

  enters go
  shows finished
  has "$(screen)" "17 more lines (/expand shows all)"
  has "$(screen | grep -A1 'nowhere  failed')" "│"
  lacks "$(screen)" "+40"
  enters /expand

  shows "│ +40"
  lacks "$(cat "$TMP/written")" $'\e'
}

@test "reasoning streams in one dim line, and is kept folded" {
  chunk() { printf 'data: {"choices":[{"index":0,"delta":%s}]}\n\n' "$1"; }
  body=$(chunk '{"reasoning_content":"First I weigh it.\nThen I decide."}' && chunk '{"content":"Answer"}')
  model_turn "$(jq -n --arg body "$body" '{raw: {headers: {"Content-Type": "text/event-stream"},
    body: $body, stall_after: -30}}')"
  WIDTH=60 repl

  enters go
  shows "Then I decide."
  has "$(screen -e)" $'\e[2mThen I decide.'
  lacks "$(screen)" "First I weigh"
  presses Escape
  shows "thought: First I weigh it."
  presses C-o

  shows $'│ Then I decide.'
}

@test "the standing line has model, effort, mode, context and cost, also at 60 columns" {
  model_turn '{"text":"hi","input_tokens":100000,"output_tokens":0}'
  WIDTH=60 repl -m gpt-5.1 --effort low -o context_size=400000 -o input_price=2 -o output_price=1
  shows 'gpt-5.1 · effort low · default · context '
  screen | grep -F '% · $0.00'

  enters hello
  shows 'gpt-5.1 · effort low · default · context 25% · $0.20'
  presses C-d
  exits 0
  lacks "$(screen)" "effort low"
}

title_is() { [ "$(term display -p '#{pane_title}')" = "$1" ]; }
bells() { tr -cd '\a' <"$TMP/written" | wc -c; }

@test "a question rings and sets the title, a short turn does not, and the old title returns" {
  model_calls bash '{"command":"touch made"}'
  model_says finished
  term_run "printf '\\033]2;before\\033\\\\'; raider"
  shows "/help lists"
  record_output

  enters go
  eventually title_is "raider: needs you - project"
  shows "Allow bash?"
  enters y
  shows finished
  eventually title_is "raider - project"
  presses C-d

  exits 0
  [ "$(bells)" = 1 ]
  title_is before
}

@test "the end of a long turn rings and sets the title" {
  executable "$TMP/slow/raider" <<'EOF'
#!/bin/sh
echo '{"type":"ready","root":"/work","mode":"default"}'
grep -qm1 '"prompt"'
printf '%s\n' '{"type":"run.started"}' '{"type":"run.finished","status":"completed","elapsed":11}'
exec cat >/dev/null
EOF
  term_run "RAIDER_EXEC_PATH='$TMP/slow' raider-repl"
  shows "/help lists"
  record_output

  enters go

  eventually title_is "raider: done - work"
  eventually grep -q $'\a' "$TMP/written"
}

@test "/diff shows what the session changed, by a tool or a command" {
  git init -q
  echo one >note
  model_calls bash '{"command":"echo two >>note"}' write_file '{"path":"new","content":"three\n"}'
  model_says finished
  WIDTH=60 repl --permission-mode bypassPermissions
  enters /diff
  shows "changed no file"
  enters go
  shows finished

  enters /diff

  shows "diff --git a/note"
  has "$(screen -e)" $'\e[32m+two'
  has "$(screen)" $'\n+three'
}

@test "limit: /diff cuts the middle past a million characters" {
  git init -q
  model_calls bash '{"command":"seq 150000 >numbers"}'
  model_says finished

  raider -i --allow Bash <<<$'go\n/diff' >"$TMP/out"

  grep -q "characters truncated" "$TMP/out"
  grep -qx "+150000" "$TMP/out"
}
