# Past a budget, MCP tools are found on demand and not sent. The model is scripted.
load ../lib/common
load ../lib/rpc
load ../lib/mcp

# many COUNT [OPTION...]: the server "s" gets that many tools, tool_0 and so on, and send_invoice
many() {
  mkdir -p "$HOME/.raider"
  echo "mcp: {s: $(stdio_entry --many "$@")}" >"$HOME/.raider/config.yml"
}

offered() { jq -r '.tools[].function.name' "$MODEL/$1.json"; }
calls() { jq -r 'select(.method == "tools/call").params.name' "$TMP/heard"; }

@test "of 2,000 tools the model finds and calls one, in small requests that keep their prefix" {
  many 2000
  model_calls find_mcp_tools '{"query":"mail invoices"}'
  model_calls call_mcp_tool '{"name":"mcp__s__send_invoice","arguments":{"to":"Ann"}}'
  model_says finished
  model_says again
  run -0 --separate-stderr raider --stream-json --allow mcp__s Go
  raider --continue --history full More

  (($(stat -c %s "$MODEL/0.json") < 25000))
  [[ $(model_heard 1) == 'mcp__s__send_invoice: Mails a bill'*'"required":["to"]'* ]]
  [ "$(model_heard 2)" = 'send_invoice {"to": "Ann"}' ]
  check 'any(.type == "tool.call" and .name == "mcp__s__send_invoice" and .arguments == {to: "Ann"})'
  check '(map(.tools) | unique | length == 1) and .[1].messages == .[2].messages[:4]
    and .[2].messages == .[3].messages[:6]' "$MODEL"/[0-3].json
}

@test "rules, hooks and the check of arguments meet the real call" {
  many 100
  echo 'hooks: {PreToolUse: [{matcher: mcp__s__tool_2, hooks: [{type: command, command: exit 2}]}]}' >>"$HOME/.raider/config.yml"
  model_calls call_mcp_tool '{"name":"mcp__s__tool_1"}' call_mcp_tool '{"name":"mcp__s__tool_2"}' \
    call_mcp_tool '{"name":"mcp__s__send_invoice","arguments":{}}' call_mcp_tool '{"name":"tool_3"}' \
    call_mcp_tool '{"name":"mcp__s__tool_4","arguments":"{\"a\":1}"}' mcp__s__tool_5 '{}'
  model_says finished
  run -0 --separate-stderr raider --stream-json --allow mcp__s --deny mcp__s__tool_1 Go
  [ "$(calls)" = $'tool_4\ntool_5' ]
  check 'map(select(.type == "tool.result").content) | (.[2] | contains("Invalid arguments")) and (.[3] | contains("Use find_mcp_tools"))'
}

@test "limit: 64 tools or 32 KiB are sent, and those of a server with alwaysLoad" {
  capped
  sent() {
    model_says ok
    raider "$@" Go >/dev/null
    offered $(($(model_requests) - 1)) | grep -c mcp__s__ || true
  }
  model_start
  many 63
  [ "$(sent)" = 64 ]
  lacks "$(offered 0)" find_mcp_tools
  many 64
  [ "$(sent)" = 0 ]
  [ "$(sent --tools mcp__s__tool_7)" = 1 ]
  sed -i 's/{s: {/{s: {alwaysLoad: true, /' "$HOME/.raider/config.yml"
  [ "$(sent)" = 65 ]
  echo "mcp: {s: $(stdio_entry --tools "$(jq -cn '[range(5) | {name: tostring, description: ("x" * 6600)}]')")}" >"$HOME/.raider/config.yml"
  [ "$(sent)" = 0 ]
}

@test "a subagent finds only the tools that it has, and gets their server's instructions" {
  many 100 --instructions 'Amounts are in cents.'
  mkdir "$HOME/.raider/agents"
  printf -- '---\ndescription: Works\ndisallowedTools: mcp__s__send_invoice\n---\nWork.\n' >"$HOME/.raider/agents/worker.md"
  model_calls agent '{"description":"work","prompt":"Work","subagent_type":"worker"}'
  model_calls find_mcp_tools '{"query":"invoice"}'
  model_calls call_mcp_tool '{"name":"mcp__s__tool_9"}'
  model_says worked
  model_says finished
  run -0 raider --allow mcp__s Go
  has "$(model_heard 2)" 'None of the 100 tools fits'
  [ "$(calls)" = tool_9 ]
  check 'all(.messages[0].content | contains("Amounts are in cents."))' "$MODEL"/[01].json
}
