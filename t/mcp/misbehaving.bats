# Servers that misbehave, and the end of raider-mcp.
load ../lib/common
load ../lib/rpc
load ../lib/mcp

# beside ENTRY: runs it as 'bad' next to a good server, which must still work
beside() {
  mcp "$(servers bad "$1" good "$(stdio_entry)")" "$(list)" "$(call c1 mcp__good__echo)"
  [ "$(result c1)" = 'succeeded: echo {}' ]
}

# Starts a server with two children, one in a session of its own, and sets $family.
start_family() {
  mcp_start "$(servers s "$(stdio_entry "$@")")" "$(call c1 mcp__s__env)" "$(call c2 mcp__s__spawn)"
  rpc_await tool.result 2
  read -ra family <<<"$(content c1 | jq .pid) $(content c2)"
  [ "${#family[@]}" = 3 ]
}

family_is_gone() { for member in "${family[@]}"; do is_gone "$member" || return; done; }

@test "a missing command is named" {
  beside '{"command":"no-such-server"}'
  has "$(notices)" "MCP server 'bad': cannot start 'no-such-server': No such file"
  listed '.servers[0].status == "failed"'
}

@test "a server that exits is reported with its last 20 lines of stderr, as plain text" {
  beside "$(shell_entry 'seq 100000 >&2; printf "\033[31mno token\n" >&2; exit 3')"
  has "$(notices)" $'MCP server \'bad\': it exited with status 3; its stderr:\n99982\n'
  has "$(notices)" $'100000\nno token'
}

@test "a silent server fails after MCP_TIMEOUT, and is ended" {
  local seconds=60.$BASHPID # tells it from all other processes
  MCP_TIMEOUT=300 mcp "$(servers bad "$(shell_entry "exec sleep $seconds")")" "$(list)"
  has "$(notices)" "MCP server 'bad': it did not answer 'initialize' within 0.3 s"
  run ! grep -qs "${seconds/./[.]}" /proc/[0-9]*/cmdline
}

@test "a server that closes its output fails" {
  beside "$(shell_entry 'exec sleep 60 >&-')"
  has "$(notices)" "MCP server 'bad': it closed its output"
}

@test "stray output gives one warning, and the server works" {
  beside "$(stdio_entry --fault banner)"
  [ "$(notices | grep -c "MCP server 'bad': ignoring output that is not JSON-RPC")" = 1 ]
  listed '.servers[0].status == "connected"'
}

@test "output without a newline ends the server" {
  capped
  beside "$(shell_entry 'cat /dev/zero')"
  has "$(notices)" "MCP server 'bad': it printed too much"
}

@test "a list without end, or an unknown revision, fails the server" {
  beside "$(stdio_entry --fault pages)"
  has "$(notices)" "has over 100 pages"
  for revision in 2001-01-01 2099-01-01; do
    beside "$(stdio_entry --revision $revision)"
    has "$(notices)" "it speaks no revision of the protocol that raider knows"
    has "$(notices)" $revision
  done
}

@test "a call that hangs times out, the server is told, and it goes on serving" {
  export MCP_TOOL_TIMEOUT=200
  mcp_start "$(servers a "$(stdio_entry)" b "$(stdio_entry | jq -c '.timeout = 1000')")" \
    "$(call c1 mcp__a__hang)" "$(call c2 mcp__b__hang)"
  rpc_await tool.result 2
  [ "$(result c1)" = "failed: MCP server 'a': it did not answer 'tools/call' within 0.2 s" ]
  has "$(result c2)" "within 1 s"
  eventually grep notifications/cancelled "$TMP/heard"
  rpc_send "$(list)"
  rpc_await listed
  listed '.servers | all(.status == "connected")'
}

@test "cancel ends one call or all, also before the server is up" {
  mcp_start "$(servers s "$(stdio_entry)")" "$(call c0 mcp__s__echo)" '{"type":"cancel"}' "$(call c1 mcp__s__hang)" "$(call c2 mcp__s__hang)"
  eventually check 'map(select(.method == "tools/call" and .params.name == "hang")) | length == 2' "$TMP/heard"
  rpc_send '{"type":"cancel","call":"c2"}' "$(call c3 mcp__s__echo)"
  rpc_await tool.result 3
  rpc_send '{"type":"cancel"}'
  rpc_await tool.result 4
  check 'map(select(.call) | .call + " " + .status) == ["c0 cancelled", "c2 cancelled", "c3 succeeded", "c1 cancelled"]' "$EVENTS"
}

@test "a crash fails its call, which is not repeated, and the next call starts the server again" {
  mcp_start "$(servers s "$(stdio_entry)")" "$(call c1 mcp__s__crash)"
  rpc_await tool.result
  [ "$(result c1)" = $'failed: MCP server \'s\': it exited with status 7; its stderr:\nout of cheese' ]
  rpc_send "$(call c2 mcp__s__echo)"
  rpc_await tool.result 2
  has "$(result c2)" succeeded
  [ "$(grep -c crash "$TMP/heard")" = 1 ]
}

@test "the end of input ends a server and all that it started, even one that ignores TERM" {
  start_family --fault stubborn
  rpc_end
  family_is_gone
}

@test "TERM and HUP end them too" {
  for signal in TERM HUP; do
    start_family --fault stubborn
    kill -s $signal "$pid"
    status=0
    wait "$pid" || status=$?
    [ "$(kill -l $status)" = $signal ]
    family_is_gone
  done
}

@test "they end when nobody reads our output any more" {
  mkfifo "$TMP/in"
  start bash -c 'raider-mcp <"$1" | grep -m1 tool.result >"$2"' - "$TMP/in" "$TMP/events"
  exec 7>"$TMP/in"
  rpc_send "$(servers s "$(stdio_entry)")" "$(call c1 mcp__s__spawn)"
  wait "$pid"
  read -ra family <<<"$(jq -r .content "$TMP/events")"
  [ "${#family[@]}" = 2 ]
  family_is_gone
}
