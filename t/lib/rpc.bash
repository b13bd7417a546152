# Talks to `raider --rpc`, whose events gather in $EVENTS.

rpc_start() {
  EVENTS=$TMP/events
  start_talking "$EVENTS" raider --rpc "$@"
}

rpc_send() { printf '%s\n' "$@" >&7; }

# rpc_await TYPE [COUNT]: until that many events of the type have come
rpc_await() { eventually rpc_has "$1" "${2:-1}"; }
rpc_has() { (($(grep -c "\"type\":\"$1\"" "$EVENTS") >= $2)); }

# Ends its input and gives its exit status.
rpc_end() {
  exec 7>&-
  wait "$pid"
}
