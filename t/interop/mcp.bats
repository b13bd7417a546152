# raider-mcp against the MCP project's own programs.
load ../lib/common
load ../lib/rpc
load ../lib/mcp
load install

setup_file() {
  install_conda node24 nodejs=24
  install_npm mcp @modelcontextprotocol/{server-everything@2026.8.31,conformance@0.1.16,sdk@1.32.3,client@2.6.0,server@2.6.0}
  # Beside node_modules, where their imports are found.
  cp "$BATS_TEST_DIRNAME"/mcp/*.mjs "$INTEROP_CACHE/mcp/"
}

setup() {
  common_setup
  PATH=$PATH:$INTEROP_CACHE/node24/bin
  NPM=$INTEROP_CACHE/mcp
  EVERYTHING=$NPM/node_modules/@modelcontextprotocol/server-everything/dist/index.js
  NODE=("$INTEROP_CACHE/node24/bin/node" --import "$NPM/loopback.mjs")
}

node_entry() { jq -cn '$ARGS.positional | {command: .[0], args: .[1:]}' --args -- "${NODE[@]}" "$@"; }

# node_server SCRIPT ARGUMENT: sets $URL
node_server() {
  URL_FILE=$TMP/url "${NODE[@]}" "$@" >/dev/null 2>&1 3>&- &
  started+=("$!")
  disown
  eventually test -s "$TMP/url"
  URL=$(<"$TMP/url")
  has "$URL" http://127.0.0.1:
}

uses_everything() {
  mcp_start "$(servers e "$1")" "$(list)"
  rpc_await listed
  listed '(.servers[0] | .status == "connected" and .revision == "2025-11-25") and any(.prompts[]; .name == "mcp__e__args-prompt")'
  rpc_send "$(call c1 mcp__e__get-sum '{"a":2,"b":3}')" "$(call c2 mcp__e__get-tiny-image)" \
    "$(call c3 mcp__e__get-sum '{"a":"x"}')" "$(call c4 list_mcp_resources)" \
    "$(call c5 mcp__e__trigger-long-running-operation '{"duration":60}')" \
    '{"type":"prompt","id":2,"name":"mcp__e__args-prompt","arguments":"Oslo"}'
  rpc_await tool.result 4
  rpc_send '{"type":"cancel","call":"c5"}' "$(call c6 read_mcp_resource "$(content c4 | jq -c '.[0] | {server, uri}')")"
  rpc_await tool.result 6
  rpc_await rendered
  rpc_end
  has "$(result c1)" 'succeeded: The sum of 2 and 3 is 5'
  check 'any(.call == "c2" and .images[0].media_type == "image/png")' "$EVENTS"
  has "$(result c3)" 'failed: '
  has "$(result c5)" 'cancelled: '
  has "$(result c6)" 'succeeded: # '
  check 'any(.type == "rendered" and (.content | contains("Oslo")))' "$EVENTS"
  [ -z "$(notices)" ]
}

uses_stateless() {
  mcp_start "$(servers s "$1")" "$(call c1 mcp__s__route '{"region":"Zürich"}')" \
    "$(call c2 read_mcp_resource '{"server":"s","uri":"note://1"}')" '{"type":"prompt","id":2,"name":"mcp__s__greet"}'
  rpc_await tool.result 2
  rpc_await rendered
  rpc_send "$(call c3 mcp__s__grow)"
  rpc_await mcp.tools_changed
  rpc_send "$(list)"
  rpc_await listed
  [ "$(result c1)" = 'succeeded: to Zürich' ]
  [ "$(result c2)" = 'succeeded: a note' ]
  check 'any(.type == "rendered" and .content == "Hello")' "$EVENTS"
  listed '.servers[0].revision == "2026-07-28" and any(.tools[]; .name == "mcp__s__grown")'
}

conforms() {
  run -0 "${NODE[@]}" "$NPM/node_modules/.bin/conformance" client --scenario "$1" \
    --command "$BATS_TEST_DIRNAME/mcp/conformance-client"
  has "$output" "Passed: $2/$2, 0 failed, 0 warnings"
}

serves() {
  echo hello >note.txt
  run -0 --separate-stderr "${NODE[@]}" "$NPM/client.mjs" "$1"
  check '.[0] | .server == "raider" and (.tools | index("bash")) and .unknown == -32602'
  check '.[0].read | .isError == false and (.content[0].text | contains("hello"))'
  check '.[0].write.isError'
  [ ! -e new.txt ]
}

@test "server-everything on stdio" {
  uses_everything "$(node_entry "$EVERYTHING" stdio)"
}

@test "server-everything over HTTP" {
  node_server "$EVERYTHING" streamableHttp
  uses_everything "$(http_entry "$URL/mcp")"
}

@test "a scripted model calls a tool of server-everything through raider" {
  mkdir "$HOME/.raider"
  echo "mcp: {e: $(node_entry "$EVERYTHING" stdio)}" >"$HOME/.raider/config.yml"
  model_calls mcp__e__echo '{"message":"marco"}'
  model_says finished
  run -0 raider --allow mcp__e "Echo"
  [ "$(model_heard 1)" = 'Echo: marco' ]
}

@test "the SDK's stateless server on stdio" {
  uses_stateless "$(node_entry "$NPM/server.mjs" stdio)"
}

@test "the SDK's stateless server over HTTP" {
  node_server "$NPM/server.mjs" http
  uses_stateless "$(http_entry "$URL/mcp")"
}

@test "conformance: initialize" {
  conforms initialize 1
}

@test "conformance: tools_call" {
  conforms tools_call 1
}

@test "conformance: elicitation defaults" {
  conforms elicitation-sep1034-client-defaults 5
}

@test "conformance: sse-retry" {
  conforms sse-retry 3
}

@test "the client of the handshake revisions uses raider mcp serve" {
  serves handshake
}

@test "the client of the stateless revision uses raider mcp serve" {
  serves stateless
}
