# raider-mcp with servers behind streamable HTTP.
load ../lib/common
load ../lib/rpc
load ../lib/mcp

@test "a session carries its id, revision and headers, and is deleted at the end" {
  http_server json
  export TOKEN=secret
  mcp "$(servers s "$(http_entry "$URL/mcp" '"headers":{"Authorization":"Bearer ${TOKEN}"}')")" "$(call c1 mcp__s__echo)"
  [ "$(result c1)" = 'succeeded: echo {}' ]
  check 'map(.method)[:3] == ["server/discover", "initialize", "notifications/initialized"] and .[-1].verb == "DELETE"' "$TMP/heard"
  check '.[2:] | all(.headers | .["mcp-session-id"] == "s1" and .["mcp-protocol-version"] == "2025-11-25"
    and .authorization == "Bearer secret")' "$TMP/heard"
}

@test "a model's key is never sent, even if it was let through" {
  http_server json
  mcp "$(servers s "$(http_entry "$URL/mcp?k=\${ANTHROPIC_API_KEY}" '"headers":{"X":"<${ANTHROPIC_API_KEY:-d}>"}')" |
    jq -c '.env = {ANTHROPIC_API_KEY: "sk-0123456789"}')" "$(list)"
  check '.[0] | .path == "/mcp?k=" and .headers.x == "<>"' "$TMP/heard"
}

@test "in an event stream a server may ask before it answers" {
  http_server events
  mcp "$(servers s "$(http_entry "$URL/mcp")")" "$(call c1 mcp__s__ask '{"method":"ping"}')"
  has "$(content c1)" '"result": {}'
}

@test "the stateless revision has no handshake, and mirrors marked arguments into headers" {
  http_server json --revision 2026-07-28
  mcp "$(servers s "$(http_entry "$URL/mcp")")" "$(call c1 mcp__s__route '{"region":"a\r\nX: é"}')"
  has "$(result c1)" succeeded
  check 'all(.verb == "POST" and .method != "initialize" and .headers["mcp-method"] == .method)' "$TMP/heard"
  check 'any(.headers | .["mcp-name"] == "route" and .["mcp-param-region"] == "=?base64?YQ0KWDogw6k=?=")' "$TMP/heard"
}

@test "changes to the list arrive in both kinds of revision" {
  for revision in 2025-11-25 2026-07-28; do
    http_server json --revision $revision
    mcp_start "$(servers s "$(http_entry "$URL/mcp")")" "$(call c1 mcp__s__grow)"
    rpc_await mcp.tools_changed
    rpc_send "$(list)"
    rpc_await listed
    listed 'any(.tools[]; .name == "mcp__s__grown")'
    rpc_end
    rm "$TMP/url"
  done
}

@test "a session that the server forgot is opened again, and the call goes through" {
  http_server json --fault forget
  mcp "$(servers s "$(http_entry "$URL/mcp")")" "$(call c1 mcp__s__echo)"
  [ "$(result c1)" = 'succeeded: echo {}' ]
  check 'map(select(.method == "tools/call").headers["mcp-session-id"]) == ["s1", "s2"]' "$TMP/heard"
}

@test "a call that hangs times out and is cancelled" {
  http_server events
  export MCP_TOOL_TIMEOUT=200
  mcp_start "$(servers s "$(http_entry "$URL/mcp")")" "$(call c1 mcp__s__hang)"
  rpc_await tool.result
  has "$(result c1)" "failed: MCP server 's': it did not answer"
  eventually grep notifications/cancelled "$TMP/heard"
}

@test "a redirect is followed only within the origin" {
  http_server json
  mcp "$(servers near "$(http_entry "$URL/moved")" far "$(http_entry "$URL/away")")" "$(list)"
  listed '.servers | map(.status) == ["connected", "failed"]'
  check 'all(.headers.host | startswith("127.0.0.1"))' "$TMP/heard"
}

@test "what is no MCP server fails with the cause, and without the secrets of its entry" {
  http_server json
  mcp "$(servers locked "$(http_entry "$URL/locked" '"headers":{"Authorization":"secret"}')" page "$(http_entry "$URL/page")" \
    file "$(http_entry file:///secret)" split "$(http_entry "$URL/mcp" '"headers":{"A":"secret\nB: c"}')")" "$(list)"
  listed '.servers | all(.status == "failed")'
  has "$(notices)" $'MCP server \'locked\': HTTP 401\nhint: check the Authorization'
  has "$(notices)" "MCP server 'page': its reply is not JSON: '<h1>Welcome</h1>'"
  has "$(notices)" "MCP server 'split': the header 'A' holds a line break"
  lacks "$(<"$EVENTS")" secret
}

@test "a server that goes away fails its calls" {
  http_server events
  mcp_start "$(servers s "$(http_entry "$URL/mcp")")" "$(call c1 mcp__s__crash)"
  rpc_await tool.result
  [ "$(result c1)" = "failed: MCP server 's': its reply ended without an answer" ]
}
