#!/usr/bin/env bats
# /model, /effort, the reports, and the set-up of a first start.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/schema
load ../lib/terminal

# Puts an engine in place that lists these models, and is the real one in all else. It keeps the
# keys that it was handed for a listing in $TMP/keys.
engine_lists() {
  executable "$TMP/stages/raider-engine" <<EOF
#!/bin/sh
case "\$*" in *"-m any"*) ;; *) exec '$BUILD/bin/raider-engine' "\$@" ;; esac
cat <&"\$RAIDER_KEYS_FD" >'$TMP/keys'
echo '$1'
EOF
  export RAIDER_EXEC_PATH=$TMP/stages
}

# A server that the environment does not name.
unnamed_server() {
  model_says "hello there"
  unset RAIDER_ENGINE RAIDER_MODEL RAIDER_URL
}

@test "/model is a picker with windows and prices, and the choice is saved" {
  mkdir -p "$TMP/served/v1"
  echo '{"data":[{"id":"gpt-4.1"},{"id":"gpt-4o"},{"id":"gpt-4o-mini"}]}' >"$TMP/served/v1/models"
  start python3 -um http.server -b 127.0.0.1 -d "$TMP/served" 0 >"$TMP/port" 2>/dev/null
  eventually grep -q port "$TMP/port"
  WIDTH=60 repl -o "url=$(grep -o 'http://[0-9.:]*' "$TMP/port")/v1"

  enters /model
  shows "gpt-4o-mini"
  has "$(screen)" '128k · $2.5 in, $10 out'
  types 4o
  presses Down Enter

  shows "The model is now gpt-4o-mini"
  shows "  gpt-4o-mini · "
  grep -q gpt-4o-mini .raider.yml
}

@test "/effort sets the level, by name or from a picker, and Esc leaves it" {
  model_says ok
  WIDTH=60 repl -m gpt-5.1 --effort low
  enters "/effort huge"
  shows "usage: /effort"

  enters /effort
  shows "▸ low"
  presses Down Escape
  idles
  enters /effort
  shows "▸ low"
  presses Down Down Enter
  shows "effort high ·"
  enters /reload
  shows Reloaded
  enters hello

  heard 0
  check '.[0].reasoning_effort == "high"' "$MODEL/0.json"
}

@test "/context, /cost and /status report, also on a dumb terminal" {
  echo "Be brief." >CLAUDE.md
  model_says ok
  dumb_repl -o input_price=1000 -o output_price=2000
  enters hello
  shows "tokens 10 in"

  enters /context
  shows "with CLAUDE.md"
  screen | grep -E '^  tools +[0-9]+ +[0-9]+%  [0-9]+ tools$'
  enters /cost
  shows 'scripted: 1 request, 10 tokens in (0 cached), 5 out, $0.0200'
  enters /status
  shows "so far   1 run, 1 request, 0 tool calls"
  has "$(screen)" "session  $(basename .raider/sessions/*.jsonl .jsonl)"
  has "$(screen)" 'cost     $0.0200'
}

@test "a first start leads to a local server, a model and a mode, and the next start asks nothing" {
  unnamed_server
  WIDTH=60 repl

  shows "Who serves it?"
  enters local
  shows "Where does it listen?"
  enters "no address"
  eventually not screen_has "no address"
  shows "Where does it listen?"
  enters "$MODEL_URL/v1"
  shows "Which model?"
  presses Enter
  shows "without asking you"
  presses Down Enter
  at_row "acceptEdits ❯"
  enters hello
  shows "hello there"
  presses C-d
  exits 0

  term_run raider
  at_row "acceptEdits ❯"
  lacks "$(screen)" "Who serves"
}

@test "a key is tried, kept with mode 0600, and never shown or recalled" {
  unnamed_server
  engine_lists '{"type":"models","details":[{"id":"big","window":1000000,"input_price":3,"output_price":15}]}'
  for start in repl dumb_repl; do
    rm -rf ~/.raider
    "$start"
    shows "Who serves it?"
    if [ "$start" = repl ]; then enters groq; else enters "$(screen | awk '$2 == "groq" {print $1}')"; fi
    shows "Paste your groq API key"
    enters gsk-0123456789
    shows '1M · $3 in, $15 out'
    if [ "$start" = repl ]; then presses Enter; else enters 1; fi
    shows "without asking you"
    if [ "$start" = repl ]; then presses Enter; else enters 1; fi
    shows "groq big"

    lacks "$(screen)" gsk-0123
    check '.[0] == {groq: "gsk-0123456789"}' "$TMP/keys"
    [ "$(stat -c %a ~/.raider/config.yml)" = 600 ]
    [ "$(grep -rl gsk-0123456789 ~ .)" = ~/.raider/config.yml ]
  done
}

@test "Esc goes back a step of the set-up, a refused key is told, and leaving saves nothing" {
  unnamed_server
  engine_lists '{"type":"models","error":"401: invalid key"}'
  repl
  shows "Who serves it?"
  enters groq
  shows "Paste your"
  enters gsk-wrong
  shows "401: invalid key"

  presses Escape
  shows "Paste your"
  presses Escape
  shows "Who serves it?"
  presses Escape

  shows "nothing was saved"
  [ ! -e ~/.raider/config.yml ]
}

@test "the set-up keeps the rest of the home file, and never pairs a stored key with a new server" {
  mkdir ~/.raider
  printf '\xef\xbb\xbf# mine\r\nopenai:\r\n  api_key: sk-0123456789\r\n' >~/.raider/config.yml
  set_up() { raider --rpc <<<"{\"type\":\"setup\",\"id\":1,\"model\":\"m\",\"mode\":\"auto\",$1}"; }

  run -0 set_up '"provider":"local","url":"http://127.0.0.1:9/v1"'
  check '.[-1].error | test("api_key")'
  run -0 set_up '"provider":"groq","api_key":"gsk-0123456789"'

  fits_schema rpc:output
  has "$(cat ~/.raider/config.yml)" $'# mine\r\nopenai:\r\n  api_key: sk-0123456789\r\n'
  [ "$(stat -c %a ~/.raider/config.yml)" = 600 ]
}
