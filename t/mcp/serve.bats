# raider mcp serve: our tools for an MCP client.
load ../lib/common
load ../lib/rpc
load ../lib/mcp

# request ID METHOD [PARAMS]
request() { echo "{\"jsonrpc\":\"2.0\",\"id\":$1,\"method\":\"$2\",\"params\":${3:-{\}}}"; }
use() { request "$1" tools/call "{\"name\":\"$2\",\"arguments\":$3}"; }
meta() { echo "{\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"$1\"}}"; }

# serve [OPTION...] < REQUESTS
serve() { run -0 --separate-stderr timeout 30 raider mcp serve "$@"; }
reply() { check ".[] | select(.id == $1) | $2"; }

@test "it answers the handshake in the client's revision, and lists tools without any key" {
  serve < <(request 1 initialize '{"protocolVersion":"2025-03-26"}' && request 2 initialize '{"protocolVersion":"1"}' &&
    echo '{"jsonrpc":"2.0","method":"notifications/initialized"}' && request 3 tools/list)
  check 'length == 3'
  reply 1 '.result.protocolVersion == "2025-03-26"'
  reply 2 '.result.protocolVersion == "2025-11-25"'
  reply 3 '.result.tools | any(.name == "read_file" and .annotations.readOnlyHint and .inputSchema.properties.path)'
  reply 3 '.result.tools | map(.name) | index("ask_user") == null and index("enter_plan_mode") == null'
}

@test "it speaks the stateless revision, and names what it supports" {
  serve --tools grep < <(request 1 server/discover "$(meta 2026-07-28)" && request 2 tools/list "$(meta 2026-07-28)" &&
    request 3 tools/list "$(meta 2099-01-01)")
  reply 1 '.result.supportedVersions[0] == "2026-07-28"'
  reply 2 '.result | .resultType == "complete" and .cacheScope == "private" and (.tools | map(.name) == ["grep"])'
  reply 3 '.error | .code == -32022 and .data.supported[0] == "2026-07-28"'
}

@test "calls pass the policy, with nobody to ask" {
  echo secret >.env
  echo old >note.txt
  serve --deny 'Read(./.env)' --allow 'Edit(note.txt)' < <(use 1 read_file '{"path":".env"}' &&
    use 2 bash '{"command":"touch ran"}' && use 3 read_file '{"path":"note.txt"}' &&
    use 4 write_file '{"path":"note.txt","content":"new"}' && use 5 read_file '{}')
  check 'map(.result.isError) == [true, true, false, false, true]'
  lacks "$output" secret
  reply 2 '.result.content[0].text | contains("Bash(touch")'
  [ ! -e ran ]
  [ "$(<note.txt)" = new ]
}

@test "an image arrives as an image" {
  printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\10\6\0\0\0' >dot.png
  serve < <(use 1 read_file '{"path":"dot.png"}')
  reply 1 '.result.content[-1] | .type == "image" and .mimeType == "image/png"'
}

@test "bad requests get errors, and the next one is served" {
  serve < <(echo '{"id":' && echo '[]' && request 1 resources/list && use 2 absent '{}' && use 3 grep 5 && request 4 ping)
  check 'sort_by(.id) | map(.error.code) == [-32700, -32600, -32601, -32602, -32602, null]'
}

@test "a cancelled call ends its command and gets no answer" {
  start_talk raider mcp serve --allow Bash
  rpc_send "$(use 1 bash '{"command":"echo $$ >pid; sleep 60"}')" "$(use 2 bash '{"command":"touch ran"}')" \
    "$(use 3 bash '{"command":"echo third"}')"
  eventually test -s pid
  rpc_send '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":'{2,1}'}}'
  rpc_end
  check 'length == 1 and (.[0].result.content[0].text | contains("third"))' "$EVENTS"
  is_gone "$(<pid)"
  [ ! -e ran ]
}

@test "TERM ends a running command" {
  start_talk raider mcp serve --allow Bash
  rpc_send "$(use 1 bash '{"command":"echo $$ >pid; sleep 60"}')"
  eventually test -s pid
  kill -TERM "$pid"
  eventually is_gone "$(<pid)"
}

@test "a bad config is its exit status" {
  echo 'permissions: {deny: ["Bash("]}' >.raider.yml
  run -3 raider mcp serve < <(request 1 tools/list)
  has "$output" 'Bash('
}

@test "raider can be its own server without starting itself again and again" {
  mkdir "$HOME/.raider"
  echo 'mcp: {self: {command: raider, args: [mcp, serve]}}' >"$HOME/.raider/config.yml"
  echo hello >note.txt
  mcp "$(servers self '{"command":"raider","args":["mcp","serve"]}')" "$(list)" "$(call c1 mcp__self__read_file '{"path":"note.txt"}')"
  has "$(result c1)" hello
  listed 'all(.tools[]; .name | contains("self__mcp__") | not)'
}
