# The limits of raider-limits(7) on the Hall.
load ../lib/common
load ../lib/limits
load ../lib/hall
load ../lib/web

@test "limit: the Hall's names, missions and clients" {
  capped
  run ! raider hall init --name "$(bytes 65)"
  [ ! -e .raider-hall.yml ]
  hall_config 'limits: {runs: 65}'
  refuses 3 64 raider hall start
  hall_config
  hall_start
  refuses 1 "1 MiB" raider hall spawn bjorn - < <(bytes $(((1 << 20) + 1)))

  run -0 /usr/bin/python3 -c 'import socket
links = [socket.socket(socket.AF_UNIX) for _ in range(129)]
for link in links:
    link.connect(".raider-hall.socket")
print(links[-1].recv(200))'
  has "$output" "128 clients already"
}

@test "limit: the Hall's runs and queue" {
  capped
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

@test "limit: missions that missions spawn" {
  capped
  scripts 'call("hall_spawn"; {name: "bjorn", mission: "Go"})'
  hall_config '    permission_mode: bypassPermissions'
  hall_start
  spawn bjorn Go

  hall_await 'raider.refused.*3 deep'
  [ "$(grep -c raider.spawned "$HALL_LOG")" = 4 ]
}

@test "limit: the lines and clients of the Hall's port" {
  capped
  scripts
  hall_start --acp-port 0
  local link
  exec {link}<>"/dev/tcp/${ACP/://}"
  bytes $(((1 << 20) + 1)) >&"$link"
  has "$(cat <&"$link")" "longer than 1 MiB"

  for _ in {1..129}; do exec {link}<>"/dev/tcp/${ACP/://}"; done
  has "$(cat <&"$link")" "128 clients already"
}

@test "limit: output that a client of the Hall has not taken" {
  capped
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

@test "limit: a slot's log and event files" {
  capped
  scripts
  hall_start
  local logs=.raider-hall/logs
  touch "$logs"/bjorn-{1..20}.events.jsonl
  truncate -s 1M "$logs/bjorn.log"

  raider hall spawn bjorn Go --attach

  [ "$(stat -c %s "$logs/bjorn.log.1")" = $((1 << 20)) ]
  [[ ! -e $logs/bjorn-1.events.jsonl && -e $logs/bjorn-2.events.jsonl ]]
}

@test "limit: the part of a log that is read" {
  capped
  mkdir -p .raider-hall/logs
  local log=.raider-hall/logs/bjorn.log
  printf '[hall] raider bjorn-%s completed: ok\n' 1 2 >"$log"
  truncate -s $(((16 << 20) + 1)) "$log"

  refuses 1 "no log of the run" raider hall logs bjorn-1
  run -0 raider hall logs bjorn-2
}

@test "limit: Telegram replies" {
  capped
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

@test "limit: a Telegram message counts UTF-16 units" {
  capped
  telegram_sends '"😀" * 2048 + "x"' 200 '{"ok":true}'

  sent '. == ["😀" * 2048, "x"]'
}

@test "limit: the tries of a Telegram message" {
  capped
  telegram_sends '"x"' 429 '{"parameters":{"retry_after":0.001}}'

  hall_await 'telegram.send_error.*sent 0 of 1 parts'
  sent 'length == 4'
}

@test "limit: the Hall's highest limits, its config and its state" {
  capped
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
