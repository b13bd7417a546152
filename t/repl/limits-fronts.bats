# The limits of raider-limits(7) on the REPL, the terminal and the Hall that no other file tests.
load ../lib/common
load ../lib/limits
load ../lib/terminal
load ../lib/hall
load ../lib/web

setup() {
  common_setup
  capped
}

# on_terminal < MARKDOWN: as an answer is rendered
on_terminal() {
  jq -Rsc '{type: "run.finished", status: "completed", response: .}' >"$TMP/answer"
  TERM=xterm SHELL=/bin/sh script -qec "raider-encode --text <$TMP/answer" /dev/null </dev/null
}

@test "an entry of the history" {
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

@test "the history that is recalled" {
  { echo lost && echo kept && bytes $(((512 << 10) - 10)) && echo; } >"$HOME/.raider_history"
  repl
  presses 'M-<'
  at_row '❯ kept'
}

@test "Markdown's emphasis and tables" {
  lacks "$(on_terminal <<<"**$(bytes 996)**")" '*'
  has "$(on_terminal <<<"**$(bytes 997)**")" '**x'

  table() { printf '%s\n' '| head |' '|---|' && seq -f '| %g |' "$1"; }
  lacks "$(table 198 | on_terminal)" '|'
  has "$(table 199 | on_terminal)" '| 199 |'
}

@test "the Hall's runs and queue" {
  for _ in {1..8}; do model_stalls; done
  mkdir -p .raider-hall/state/missions
  for n in {1001..2007}; do
    echo "{\"id\":\"bjorn-1.$n\",\"mission\":\"Go\"}" >".raider-hall/state/missions/00000000$n.queued"
  done
  hall_start

  run -0 raider hall spawn bjorn Last
  has "$output" "queued, depth 1000"
  refuses 1 "8 of 8 runs are busy (limits.runs) and 1000 missions wait" raider hall spawn bjorn More
}

@test "missions that missions spawn" {
  scripts 'call("hall_spawn"; {name: "bjorn", mission: "Go"})'
  hall_config '    permission_mode: bypassPermissions'
  hall_start
  spawn bjorn Go

  hall_await 'raider.refused.*3 deep'
  [ "$(grep -c raider.spawned "$HALL_LOG")" = 4 ]
}

@test "the lines and clients of the Hall's port" {
  scripts
  hall_start --acp-port 0
  local link
  exec {link}<>"/dev/tcp/${ACP/://}"
  bytes $(((1 << 20) + 1)) >&"$link"
  has "$(cat <&"$link")" "longer than 1 MiB"

  for _ in {1..129}; do exec {link}<>"/dev/tcp/${ACP/://}"; done
  has "$(cat <&"$link")" "128 clients already"
}

@test "output that a client of the Hall has not taken" {
  jq -nc '{type: "run.finished", status: "completed", response: ("x" * 9000000)}' >"$TMP/end"
  printf '#!/bin/sh\ncat %s\n' "$TMP/end" | executable "$TMP/stand-in"
  RAIDER_HALL_RAIDER_BIN=$TMP/stand-in hall_start
  start raider hall events raider. >"$TMP/heard" 2>"$TMP/complaint"
  local status=0
  eventually sh -c "raider hall spawn nobody Go; test -s '$TMP/heard'"
  kill -STOP "$pid"

  for _ in 1 2 3; do raider hall spawn bjorn Go --attach >/dev/null; done
  kill -CONT "$pid"

  wait "$pid" || status=$?
  [ "$status" = 1 ]
  has "$(<"$TMP/complaint")" "events were lost"
}

@test "a slot's log and event files" {
  scripts
  hall_start
  local logs=.raider-hall/logs
  touch "$logs"/bjorn-{1..20}.events.jsonl
  truncate -s 1M "$logs/bjorn.log"

  raider hall spawn bjorn Go --attach

  [ "$(stat -c %s "$logs/bjorn.log.1")" = $((1 << 20)) ]
  [[ ! -e $logs/bjorn-1.events.jsonl && -e $logs/bjorn-2.events.jsonl ]]
}

@test "the part of a log that is read" {
  mkdir -p .raider-hall/logs
  local log=.raider-hall/logs/bjorn.log
  printf '[hall] raider bjorn-%s completed: ok\n' 1 2 >"$log"
  truncate -s $(((16 << 20) + 1)) "$log"

  refuses 1 "no log of the run" raider hall logs bjorn-1
  run -0 raider hall logs bjorn-2
}

@test "Telegram replies" {
  scripts
  telegram_start
  hall_start
  reply() { hall_command "$1 | {cmd: \"telegram_reply\", bot: \"ops\", chat_id: 7, text: .}"; }

  run -0 talk_to .raider-hall.socket < <(reply '"x" * (20 * 4096 + 1)')
  has "$output" "21 messages, and 20 is the most"

  reply 'range(101) | "x"' >"$TMP/commands"
  run -0 /usr/bin/python3 -c 'import socket, sys
link = socket.socket(socket.AF_UNIX)
link.connect(".raider-hall.socket")
link.sendall(sys.stdin.buffer.read())
print(link.makefile().readline())' <"$TMP/commands"
  has "$output" "100 messages wait"
}

# telegram_sends JQ_EXPRESSION STATUS BODY: a reply of that text, to a Bot API that always answers so
telegram_sends() {
  web_start
  serve /bot1:stand-in/sendMessage application/json "\"status\":$2" <<<"$3"
  hall_config telegram: "  url: $SITE" "  bots: {ops: {token_env: BOT_TOKEN, allowlist: [7], routing: {'*': bjorn}}}"
  BOT_TOKEN=1:stand-in hall_start
  hall_command "$1 | {cmd: \"telegram_reply\", bot: \"ops\", chat_id: 7, text: .}" | talk_to .raider-hall.socket
}

# sent FILTER: is true of the texts that the Bot API was given
sent() { eventually check "map(select(.path | endswith(\"sendMessage\")).body | fromjson.text) | $1" "$REQUESTS"; }

@test "a Telegram message counts UTF-16 units" {
  telegram_sends '"😀" * 2048 + "x"' 200 '{"ok":true}'

  sent '. == ["😀" * 2048, "x"]'
}

@test "the tries of a Telegram message" {
  telegram_sends '"x"' 429 '{"parameters":{"retry_after":0.001}}'

  hall_await 'telegram.send_error.*sent 0 of 1 parts'
  sent 'length == 4'
}

@test "the Hall's highest limits, its config and its state" {
  hall_config 'limits: {queue: 100001}'
  refuses 3 100000 raider hall start
  hall_config 'limits: {spawn_depth: 101}'
  refuses 3 "to 100" raider hall start

  hall_config 'limits: {runs: 64, queue: 100000, spawn_depth: 100}'
  local state=.raider-hall/state/sessions.json size
  size=$(wc -c <.raider-hall.yml)
  bytes $(((1 << 20) + 1 - size)) '#' >>.raider-hall.yml
  refuses 3 "1 MiB" raider hall start

  truncate -s 1M .raider-hall.yml
  mkdir -p "${state%/*}"
  { printf '{}' && bytes $(((16 << 20) - 1)) ' '; } >"$state"
  refuses 1 "16 MiB" raider hall start
  truncate -s 16M "$state"
  hall_start
}

@test "the output of ?CMD, and its lines" {
  for _ in 1 2 3; do model_says seen; done

  printf '?printf %%0%sd 0\n' 20000 20001 $(((1 << 20) + 1)) | raider -i >"$TMP/shown"

  lacks "$(model_heard 0)" truncated
  has "$(model_heard 1)" "[1 characters truncated]"
  [ "$(awk '/^0+$/ { printf "%d ", length }' "$TMP/shown")" = "20000 20001 1048576 1 " ]
}

@test "the task list" {
  scripts 'range(101; 114) | call("task_create"; {subject: "Task \(.)", description: "x"})'

  run -0 raider -i <<<Go

  has "$output" $'Task 112\n  0 of 13 tasks done'
  lacks "$output" "○ Task 113"
}
