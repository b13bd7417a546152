#!/usr/bin/env bats
# The REPL's line editor, its history, and the user's own shell commands.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/terminal
load ../lib/limits

@test "a paste of 200 lines is one prompt, sent by Enter, and none of it runs" {
  model_says "got it"
  model_says "got it again"
  { echo '!touch ran' && seq 197 && printf '/quit\n?touch ran'; } >"$TMP/text"
  repl

  sed 's/$/\r/' "$TMP/text" | head -c -1 | term load-buffer - \; paste-buffer -pr
  shows "200 lines"
  [ "$(model_requests)" = 0 ]
  presses Enter
  has "$(heard 0)" "$(cat "$TMP/text")"
  shows "tokens 10 in"
  presses C-d
  exits 0

  repl
  presses Up Enter
  has "$(heard 1)" "$(cat "$TMP/text")"
  [ ! -e ran ]
}

@test "Alt-Enter and a final backslash start new lines, and Up moves among them" {
  model_says ok
  repl

  enters "one\\"
  types two
  presses M-Enter
  types three
  presses Up
  enters '!'

  has "$(heard 0)" $'one\ntwo!\nthree'
}

@test "a key moves over or erases one visible character, whatever the locale" {
  model_says ok
  LANG=C repl

  types $'a日本e\xcc\x81'
  at_row $'❯ a日本e\xcc\x81'
  presses Left Left
  eventually sh -c "tmux -S '$TMP/tmux' display -p '#{cursor_x}' | grep -x 5"
  presses BSpace End
  types '👨‍👩‍👧🇩🇪👍🏽z'
  presses Left BSpace Left BSpace Enter

  has "$(heard 0)" $'a本e\xcc\x81🇩🇪z'
}

@test "the history is private, holds no key, and is shared by two REPLs at once" {
  export OPENAI_API_KEY=sk-0123456789abcdef
  printf '\xef\xbb\xbfold\r\n\r\nolder format' >~/.raider_history
  repl
  enters '!echo one'
  term new-window raider
  shows '/help lists'
  enters "!echo $OPENAI_API_KEY >two"
  eventually test -s two
  term kill-window
  enters '!echo three'
  eventually grep three ~/.raider_history

  [ "$(tail -n 4 ~/.raider_history)" = $'older format\n!echo one\n!echo [redacted key] >two\n!echo three' ]
  [ "$(stat -c %a ~/.raider_history)" = 600 ]
  idles
  presses Up Up Up Up
  at_row '❯ old'
}

@test "Ctrl-R searches the history, and Ctrl-C ends the search" {
  printf 'find the needle\nsomething else\n' >~/.raider_history
  repl

  presses C-r
  types need
  shows "need': find the needle"
  presses C-c
  at_row '❯'
  types fresh
  at_row '❯ fresh'
}

@test "commands are suggested as they are typed, Tab takes one, and Up still goes through the history" {
  mkdir source
  touch source/main.c
  printf '%s\n' older /compact >~/.raider_history
  repl

  types /compa
  shows 'summarise the conversation now'
  presses Tab
  at_row '❯ /compact'
  presses C-u
  types 'see @so'
  presses Tab
  at_row '❯ see @source/'
  presses Tab
  at_row '❯ see @source/main.c'
  presses C-u Up
  at_row '❯ /compact'
  presses Up
  at_row '❯ older'
}

@test "!CMD has the terminal, the root and the keys, and neither model nor session hears of it" {
  mkdir inner
  OPENAI_API_KEY=sk-0123456789abcdef repl -r inner

  enters '!printf "name%s" "?"; read name; printf "$name $OPENAI_API_KEY in ${PWD##*/}"; exit 3'
  shows 'name?'
  enters Ada

  shows 'status 3'
  has "$(screen)" $'name?Ada\nAda sk-0123456789abcdef in inner\n'
  [ "$(model_requests)" = 0 ]
  [ ! -e inner/.raider/sessions ]
}

@test "Ctrl-C ends !CMD and ?CMD but not raider, and nothing is sent" {
  model_says "still here"
  repl

  enters '!echo $$ >one; exec sleep 60'
  eventually test -s one
  presses C-c
  shows 'killed by SIGINT'
  enters '?echo $$ >two; printf "so%s" on; exec sleep 60'
  shows soon
  presses C-c
  shows 'nothing was sent'
  enters hello
  shows 'still here'

  is_gone "$(cat one)"
  is_gone "$(cat two)"
  lacks "$(cat "$MODEL/0.json")" 'sleep 60'
}

@test "?CMD sends the command, its status and the two ends of its plain output" {
  model_says seen

  run -0 raider -i <<<'?printf "\033[31mred\n" >&2; cat; seq 10000; exit 3'

  has "$output" $'red\n1\n2\n'
  has "$output" $'\n5000\n'
  lacks "$output" $'\e'
  has "$(model_heard 0)" $'seq 10000; exit 3\n\nExit status: 3\nOutput:\nred\n1\n'
  has "$(model_heard 0)" '[28898 characters truncated]'
  has "$(model_heard 0)" $'9999\n10000'
  has "$(cat .raider/sessions/*.jsonl)" 'Exit status: 3'
}

@test "a shell that cannot start leaves the REPL usable" {
  model_says "still here"
  run -0 env SHELL=/no/shell raider -i <<<$'!ls\n?ls\n!'
  has "$output" "cannot start '/no/shell'"
  has "$output" $'> !\n\nstill here'
}

@test "/memory N opens that file in the editor and reloads it" {
  echo "Be brief." >CLAUDE.md
  model_says ok

  VISUAL='sed -i s/brief/thorough/' run -0 raider -i <<<$'/memory 9\n/memory 1\nhello'

  has "$output" "no instruction file '9'"
  has "$(cat "$MODEL/0.json")" "Be thorough."
}

@test "Ctrl-Z hands the terminal back to the shell, and fg brings back the line" {
  model_start
  term_run 'PS1=shell: dash -i'
  enters raider
  shows '/help lists'
  types 'half a line'
  at_row '❯ half a line'

  presses C-z
  at_row 'shell:'
  enters "stty -g >$TMP/between; fg"

  at_row '❯ half a line'
  cmp "$TMP/modes" "$TMP/between"
}

@test "limit: an entry of the history" {
  capped
  model_says First.
  model_says Second.
  repl
  bytes $(((64 << 10) + 1)) a | pastes
  presses Enter
  shows First.
  idles
  bytes $((64 << 10)) b | pastes
  presses Enter
  shows Second.

  cmp "$HOME/.raider_history" <(bytes $((64 << 10)) b && echo)
}

@test "limit: the history that is recalled" {
  capped
  { echo lost && echo kept && bytes $(((512 << 10) - 10)) && echo; } >"$HOME/.raider_history"
  repl
  presses 'M-<'
  at_row '❯ kept'
}

@test "limit: the output of ?CMD, and its lines" {
  capped
  for _ in 1 2 3; do model_says seen; done

  printf '?printf %%0%sd 0\n' 20000 20001 $(((1 << 20) + 1)) | raider -i >"$TMP/shown"

  lacks "$(model_heard 0)" truncated
  has "$(model_heard 1)" "[1 characters truncated]"
  [ "$(awk '/^0+$/ { printf "%d ", length }' "$TMP/shown")" = "20000 20001 1048576 1 " ]
}
