# raider-mcp with servers on stdio.
load ../lib/common
load ../lib/rpc
load ../lib/mcp
load ../lib/schema

@test "tools are listed from all pages and called, in every revision" {
  for revision in 2024-11-05 2025-03-26 2025-06-18 2025-11-25 2026-07-28; do
    mcp "$(servers s "$(stdio_entry --revision $revision)")" "$(list)" "$(call c1 mcp__s__echo '{"a":"é"}')"
    listed ".servers[0] | .revision == \"$revision\" and .tools == 10"
    [ "$(result c1)" = 'succeeded: echo {"a": "é"}' ]
  done
  listed '.tools[0] | .name == "mcp__s__echo" and .server == "s" and .effect == "network"'
  check 'map(select(.type == "mcp.server").status) == ["starting", "connected", "stopped"]' "$EVENTS"
  fits_schema mcp:output "$EVENTS"
  { servers s "$(stdio_entry)" && list && call c1 x; } >"$TMP/input"
  fits_schema mcp:input "$TMP/input"
}

@test "a file in the shape of .mcp.json serves alone, however it was saved" {
  printf '\xef\xbb\xbf{"mcpServers":\r\n{"s":%s}}' "$(stdio_entry)" >servers.json
  run -0 raider-mcp -c servers.json --wait <<<"$(call c1 mcp__s__echo)"
  check 'any(.status == "succeeded")'
  echo '{"mcpServers":' >servers.json
  run -3 raider-mcp -c servers.json
  has "$output" "cannot use 'servers.json'"
}

@test "a server runs in the root, with its variables expanded and without keys" {
  export SET=value EMPTY='' OPENAI_API_KEY=sk-0123456789
  entry=$(stdio_entry | jq -c '.env = {A: "${SET}/${EMPTY:-x}/${UNSET:-y}/${UNSET}", N: 80, K: "${OPENAI_API_KEY}"}')
  mkdir elsewhere && cd elsewhere
  mcp "$(servers s "$entry" | jq -c '.env = {ADDED: "yes"}')" "$(call c1 mcp__s__env)"
  output=$(content c1)
  check ".[0] | .cwd == \"$ROOT\" and .CLAUDE_PROJECT_DIR == \"$ROOT\" and .ADDED == \"yes\""
  check '.[0] | .A == "value//y/${UNSET}" and .N == "80"'
  lacks "$output" sk-0123456789
  has "$(notices)" "MCP server 's': the variable 'UNSET' is not set"
  has "$(notices)" pass_env
}

@test "a plugin's server gets its folders" {
  mcp "$(servers plugin:p:s '{"command":"/usr/bin/python3","args":["-BSE","${CLAUDE_PLUGIN_ROOT}/mcp_server.py"]}' |
    jq -c ".servers[0] += {plugin_root: \"$REPO/t/lib\", plugin_data: \"$TMP/data/p\"}")" "$(call c1 mcp__plugin_p_s__env)"
  [ "$(content c1 | jq -r .CLAUDE_PLUGIN_DATA)" = "$TMP/data/p" ]
  [ -d "$TMP/data/p" ]
}

@test "a command is looked up in the PATH of its own entry" {
  executable own/server <<<"#!/bin/sh"$'\n'"exec /usr/bin/python3 -BSE $MCP_SERVER"
  mcp "$(servers s "{\"command\":\"server\",\"env\":{\"PATH\":\"$ROOT/own:/bin\"}}")" "$(list)"
  listed '.servers[0].status == "connected"'
}

@test "entries that cannot start get a status and a reason, and a withheld one never runs" {
  mcp "$(servers url '{"url":"http://127.0.0.1:9"}' empty '{"type":"http","url":""}' old '{"type":"sse"}' \
    a__b "$(shell_entry 'touch ran')" x.y 5 x_y "$(shell_entry 'touch ran')" held "$(shell_entry 'touch ran')" |
    jq -c '.servers[-1].withheld = "pending"')" "$(list)"
  listed '.servers | map(.status) == ["invalid", "not_configured", "unsupported", "invalid", "invalid", "invalid", "pending"]'
  listed '.tools == []'
  has "$(notices)" "MCP server 'url': it has a 'url' but no 'type'"
  has "$(notices)" "MCP server 'x_y': its tools would have the names of those of 'x.y'"
  [ ! -e ran ]
  fits_schema mcp:output "$EVENTS"
}

@test "names are made fit for a model, and a bad tool costs no other" {
  long=$(printf 'x%.0s' {1..70})
  tools="[{\"name\":\"a.b\"},{\"name\":\"a/b\"},{\"name\":\"${long}1\"},{\"name\":\"${long}2\"},{\"name\":\"bad\",\"inputSchema\":[]},7]"
  mcp_start "$(servers plugin:p:s "$(stdio_entry --tools "$tools")")" "$(list)"
  rpc_await listed
  listed '.tools | map(select(.deferrable).name) | .[0] == "mcp__plugin_p_s__a_b" and (unique | length == 3) and all(length <= 64)'
  has "$(notices)" "leaving out 'a/b'"
  has "$(notices)" "leaving out 'bad'"
  rpc_send "$(call c1 mcp__plugin_p_s__a_b)" "$(call c2 "$(jq -r '.tools[2]?.name // empty' "$EVENTS")")"
  rpc_await tool.result 2
  [ "$(content c1)" = 'a.b {}' ]
  [ "$(content c2)" = "${long}2 {}" ]
}

@test "images are passed on, other data becomes a note, and errors fail the call" {
  mcp "$(servers s "$(stdio_entry)")" \
    "$(call c1 mcp__s__result '{"content":[{"type":"image","mimeType":"image/jpeg","data":"$PNG"},{"type":"image","mimeType":"image/png","data":"AAAA"},{"type":"audio","mimeType":"audio/wav","data":"AAAA"}]}')" \
    "$(call c2 mcp__s__result '{"content":[],"structuredContent":{"n":1}}')" \
    "$(call c3 mcp__s__result '{"content":[{"type":"text","text":"no"}],"isError":true}')" \
    "$(call c4 mcp__s__absent)"
  check 'map(select(.call == "c1").images[].media_type) == ["image/png"]' "$EVENTS"
  has "$(content c1)" '[audio: audio/wav, 3 bytes, not shown]'
  [ "$(result c2)" = 'succeeded: {"n":1}' ]
  [ "$(result c3)" = 'failed: no' ]
  [ "$(result c4)" = "failed: no MCP server offers 'mcp__s__absent'" ]
}

@test "an image in lines of base64 arrives whole, and a damaged one not at all" {
  { printf GIF89a && seq 100; } >picture
  image() { jq -Rsc '{content: [{type: "image", data: .}]}'; }
  mcp "$(servers s "$(stdio_entry)")" "$(call c1 mcp__s__result "$(base64 picture | image)")" \
    "$(call c2 mcp__s__result "$(base64 picture | sed '2s/./!/' | image)")"
  jq -r 'select(.call == "c1").images[0].data' "$EVENTS" | base64 -d | cmp - picture
  has "$(content c2)" "not shown"
}

@test "text is cut at MAX_MCP_OUTPUT_TOKENS, also beside an image" {
  capped
  export MAX_MCP_OUTPUT_TOKENS=2
  mcp "$(servers s "$(stdio_entry)")" \
    "$(call c1 mcp__s__result '{"content":[{"type":"text","text":"éééééééééé"},{"type":"image","data":"$PNG"}]}')"
  has "$(content c1)" $'éééééééé\n[cut after 8 of'
  check 'any(.images | length == 1)' "$EVENTS"
}

@test "resources are listed without app pages, and read" {
  mcp "$(servers a "$(stdio_entry)" b "$(stdio_entry)")" "$(call c1 list_mcp_resources)" \
    "$(call c2 read_mcp_resource '{"server":"b","uri":"note://1"}')" \
    "$(call c3 read_mcp_resource '{"server":"b","uri":"note://2"}')" "$(call c4 list_mcp_resources '{"server":"c"}')"
  [ "$(content c1)" = '[{"name":"one","server":"a","uri":"note://1"},{"name":"one","server":"b","uri":"note://1"}]' ]
  [ "$(content c2)" = $'the first note\n[resource note://1: font/ttf, 3 bytes, not shown]' ]
  has "$(result c3)" "failed: MCP server 'b': cannot do"
  has "$(result c4)" "there are: a, b"
}

@test "a prompt takes its arguments in order" {
  prompt() { jq -cn --arg id "$1" --arg words "$2" '{type: "prompt", $id, name: "mcp__s__greet", arguments: $words}'; }
  mcp "$(servers s "$(stdio_entry)")" "$(list)" "$(prompt 1 '"Ann Lee" warmly')" "$(prompt 2 '')" "$(prompt 3 'a b c')"
  listed '.prompts | map(.name) == ["mcp__s__greet"]'
  check 'map(select(.type == "rendered")) | sort_by(.id) | .[0].content == "Greet {\"how\": \"warmly\", \"who\": \"Ann Lee\"}"
    and (.[1].error | contains("missing the argument")) and (.[2].error | contains("too many"))' "$EVENTS"
  fits_schema mcp:output "$EVENTS"
}

@test "a changed list is fetched again; if that fails the old one stays" {
  mcp_start "$(servers old "$(stdio_entry)" new "$(stdio_entry --revision 2026-07-28)" sad "$(stdio_entry --fault relist)")" "$(list)"
  rpc_await listed
  rpc_send "$(call c1 mcp__old__grow)" "$(call c2 mcp__new__grow)" "$(call c3 mcp__sad__grow)"
  rpc_await mcp.tools_changed 3
  rpc_send "$(list)"
  rpc_await listed 2
  listed '.servers | map(.tools) == [11, 11, 10] and all(.status == "connected")'
  has "$(notices)" "MCP server 'sad': cannot list its tools: lost my list"
  fits_schema mcp:output "$EVENTS"
}

@test "a server's ping is answered and its other requests are refused" {
  mcp_start "$(servers s "$(stdio_entry)")" "$(call c1 mcp__s__ask '{"method":"ping"}')"
  rpc_await tool.result
  rpc_send "$(call c2 mcp__s__ask '{"method":"elicitation/create"}')"
  rpc_await tool.result 2
  has "$(content c1)" '"result": {}'
  has "$(content c2)" -32601
}

@test "forms are filled with their defaults only where the entry says so" {
  form() { echo "{\"inputRequests\":{\"k\":{\"method\":\"elicitation/create\",\"params\":{\"requestedSchema\":{\"properties\":{\"a\":{\"default\":1}},\"required\":[\"$1\"]}}}}}"; }
  entry=$(stdio_entry --revision 2026-07-28)
  mcp "$(servers no "$entry" yes "$(jq -c '.elicitation = "defaults"' <<<"$entry")")" "$(call c1 mcp__no__again)" \
    "$(call c2 mcp__no__again "$(form a)")" "$(call c3 mcp__yes__again "$(form a)")" "$(call c4 mcp__yes__again "$(form b)")"
  [ "$(result c1)" = 'succeeded: again {}' ]
  has "$(result c2)" "failed: MCP server 'no': it wants more input"
  check '[.[].params.inputResponses.k // empty] | sort == [{action: "decline"}, {action: "accept", content: {a: 1}}]' "$TMP/heard"
}

@test "a new set keeps the unchanged servers, and reconnect starts one anew" {
  mcp_start "$(servers a "$(stdio_entry)" b "$(stdio_entry)")" "$(call c1 mcp__a__env)" "$(call c2 mcp__b__env)"
  rpc_await tool.result 2
  rpc_send "$(servers a "$(stdio_entry)")" "$(call c3 mcp__a__env)"
  rpc_await tool.result 3
  [ "$(content c3)" = "$(content c1)" ]
  eventually is_gone "$(content c2 | jq .pid)"
  rpc_send '{"type":"reconnect","name":"a"}' "$(call c4 mcp__a__env)"
  rpc_await tool.result 4
  has "$(result c4)" succeeded
  eventually is_gone "$(content c1 | jq .pid)"
}

@test "structured content is kept beside text, unless the text repeats it" {
  with() { call "$1" mcp__s__result "{\"content\":[{\"type\":\"text\",\"text\":$2}],\"structuredContent\":$3}"; }
  mcp "$(servers s "$(stdio_entry)")" "$(with c1 '"Found 2 rows."' '{"rows":[1,2]}')" \
    "$(with c2 '"{ \"a\": 1 }"' '{"a":1}')" "$(with c3 '"plain"' '{"result":"plain"}')"
  [ "$(content c1)" = $'Found 2 rows.\n{"rows":[1,2]}' ]
  [ "$(content c2) $(content c3)" = '{ "a": 1 } plain' ]
}

@test "cwd is honoured, and a key that is not is named" {
  mkdir sub
  mcp "$(servers s "$(stdio_entry | jq -c '. + {cwd: "sub", autoApprove: ["x"], headers: {A: "b"}, alwaysAllow: []}')" \
    lost "$(stdio_entry | jq -c '.cwd = "absent"')")" "$(call c1 mcp__s__env)"
  [ "$(content c1 | jq -r .cwd)" = "$ROOT/sub" ]
  has "$(notices)" "MCP server 's': ignoring 'autoApprove', 'headers' in its entry"
  has "$(notices)" "MCP server 'lost': its 'cwd' 'absent' is no directory"
}

@test "an empty cursor leads to the next page, unless the server starts over with it" {
  mcp "$(servers a "$(stdio_entry --fault empty-cursor)" b "$(stdio_entry --fault empty-end)")" "$(list)"
  listed '.servers | map(.tools) == [10, 10]'
  [ -z "$(notices)" ]
}
