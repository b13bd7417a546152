# A Hall in the test's project. Its stderr, which has a line for each event, is $HALL_LOG.

# hall_config [YAML...]: the raider bjorn, then these lines
hall_config() { printf '%s\n' 'raiders:' '  bjorn:' "$@" >.raider-hall.yml; }

# hall_start [OPTION...]: sets $hall, and with --acp-port $ACP
hall_start() {
  HALL_LOG=$TMP/hall.log
  [[ -e .raider-hall.yml ]] || hall_config ''
  : >"$HALL_LOG"
  start raider hall start "$@" 2>>"$HALL_LOG"
  # shellcheck disable=SC2034,SC2154
  hall=$pid
  disown
  eventually grep -q hall.started "$HALL_LOG"
  # shellcheck disable=SC2034
  ACP=$(raider hall status | jq -r '.acp | "\(.host):\(.port)"')
}

# hall_await PATTERN [COUNT]: until that many lines of the log match
hall_await() { eventually hall_logged "$@" || { cat "$HALL_LOG" >&2 && return 1; }; }
hall_logged() { (($(grep -c -- "$1" "$HALL_LOG") >= ${2:-1})); }

# spawn SLOT MISSION: sets $id
# shellcheck disable=SC2034
spawn() { read -r id _ < <(raider hall spawn "$@"); }

# talk_to ADDRESS < BYTES: all that our Hall's socket or loopback port answers
talk_to() { /usr/bin/python3 -SE -c "$(<"$REPO/t/lib/talk.py")" "$1"; }

# mission_of N: the mission in the model's request N
mission_of() { model_heard "$1" | tail -n 1; }

# hall_command JQ_EXPRESSION: those payloads as lines for the control socket
hall_command() { jq -nc "($1) | {type: \"command\", payload: .}"; }

# A stand-in for Telegram in $TG, and a config whose bot `ops` gives bjorn the messages of user 7.
# shellcheck disable=SC2154
telegram_start() {
  TG=$TMP/telegram
  mkdir "$TG"
  touch "$TG"/{updates,sent}
  export BOT_TOKEN=123:stand-in-token
  start /usr/bin/python3 -SE "$REPO/t/lib/telegram_server.py" "$TG" "$BOT_TOKEN" >"$TG/url" 2>/dev/null
  disown
  eventually test -s "$TG/url"
  hall_config "telegram:" "  url: $(<"$TG/url")" \
    "  bots: {ops: {token_env: BOT_TOKEN, allowlist: [7], allowed_chats: [-5], routing: {'*': bjorn}}}"
}

# update ID SENDER CHAT TEXT [KIND]
update() {
  echo "{\"update_id\":$1,\"${5:-message}\":{\"from\":{\"id\":$2},\"chat\":{\"id\":$3},\"text\":\"$4\"}}" >>"$TG/updates"
}
