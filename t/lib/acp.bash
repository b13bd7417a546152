# Talks to `raider acp` on its standard input and output.

# acp_start [OPTION...]: its messages gather in $HEARD
acp_start() {
  HEARD=$TMP/messages
  rm -f "$TMP/requests"
  mkfifo "$TMP/requests"
  : >"$HEARD"
  start bash -c 'exec raider acp "${@:3}" <"$1" >"$2"' - "$TMP/requests" "$HEARD" "$@"
  exec 7>"$TMP/requests"
}

# ask METHOD PARAMS, then `answered` sets $output
ask() { echo "{\"jsonrpc\":\"2.0\",\"id\":\"q$((++asked))\",\"method\":\"$1\",\"params\":$2}" >&7; }
answered() {
  eventually grep -q "\"id\":\"q$asked\"" "$HEARD"
  output=$(grep "\"id\":\"q$asked\"" "$HEARD")
}
call() { ask "$@" && answered; }

new_session() {
  call session/new "{\"cwd\":\"$ROOT\",\"mcpServers\":[${1-}]}"
  S="\"sessionId\":$(jq .result.sessionId <<<"$output")"
}
prompt() { ask session/prompt "{$S,\"prompt\":[{\"type\":\"text\",\"text\":\"$1\"}]}"; }
