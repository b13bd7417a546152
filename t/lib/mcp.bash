# Talks to raider-mcp, whose records gather in $EVENTS. Needs rpc.bash.

MCP_SERVER=${BASH_SOURCE[0]%/*}/mcp_server.py

# stdio_entry [OPTION...]: the entry for the test server, which logs to $TMP/heard
stdio_entry() {
  jq -cn '{command: "/usr/bin/python3", args: $ARGS.positional}' \
    --args -- -BSE "$MCP_SERVER" --log "$TMP/heard" "$@"
}

# shell_entry SCRIPT
shell_entry() { jq -cn --arg script "$1" '{command: "sh", args: ["-c", $script]}'; }

# http_server json|events [OPTION...]: starts the test server and sets $URL
http_server() {
  mkfifo "$TMP/url"
  /usr/bin/python3 -BSE "$MCP_SERVER" --log "$TMP/heard" --http "$@" >"$TMP/url" 2>/dev/null 3>&- &
  started+=("$!")
  disown
  # shellcheck disable=SC2034
  read -r URL <"$TMP/url"
}

http_entry() { echo "{\"type\":\"http\",\"url\":\"$1\"${2:+,$2}}"; }

# servers NAME ENTRY [NAME ENTRY]...: the command that sets them
servers() {
  local list=
  while (($#)); do
    list+="${list:+,}{\"name\":\"$1\",\"scope\":\"user\",\"entry\":$2}"
    shift 2
  done
  echo "{\"type\":\"servers\",\"root\":\"$ROOT\",\"servers\":[$list]}"
}

list() { echo '{"type":"list","id":1}'; }

# call ID NAME [ARGUMENTS]
call() { echo "{\"type\":\"tool.call\",\"call\":\"$1\",\"name\":\"$2\",\"arguments\":${3:-{\}}}"; }

# mcp COMMAND...: runs them all and puts the records into $EVENTS
mcp() {
  EVENTS=$TMP/events
  printf '%s\n' "$@" | raider-mcp --wait >"$EVENTS"
}

# mcp_start COMMAND...: for a longer talk, through rpc_send, rpc_await and rpc_end
mcp_start() {
  start_talk raider-mcp
  rpc_send "$@"
}

start_talk() {
  EVENTS=$TMP/events
  start_talking "$EVENTS" "$@"
}

# result ID: the status and content of a call
result() {
  jq -r --arg call "$1" 'select(.call == $call and .status) | "\(.status): \(.content)"' "$EVENTS"
}

# content ID
content() { jq -r --arg call "$1" 'select(.call == $call and .status).content' "$EVENTS"; }

notices() { jq -r 'select(.type == "notice").text' "$EVENTS"; }

# listed FILTER: is true of the last list
listed() { check "map(select(.type == \"listed\"))[-1] | $1" "$EVENTS"; }

# Ends a talk that is still open in good order, so that no server is left.
teardown() {
  exec 7>&-
  [[ -z ${pid-} ]] || timeout 10 tail --pid "$pid" -s 0.01 -f /dev/null
  common_teardown
}
