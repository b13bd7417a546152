# The limits of raider-limits(7) on what an MCP server sends: at each, and just past it.
# shellcheck disable=SC2016
load lib/common
load lib/limits
load lib/rpc
load lib/mcp

setup() {
  common_setup
  capped
}

# answers ID JQ_EXPRESSION: a call that gets this result
answers() { jq -nc --arg call "$1" "{type: \"tool.call\", \$call, name: \"mcp__s__result\", arguments: ($2)}"; }

@test "a result and an error" {
  mcp "$(servers s "$(stdio_entry)")" \
    "$(answers c1 '{content: [{type: "text", text: ("x" * 100000)}]}')" \
    "$(answers c2 '{content: [{type: "text", text: ("x" * 100001)}]}')" \
    "$(answers c3 '{content: [{type: "text", text: ("x" * 11000)}], isError: true}')" \
    "$(answers c4 '{content: [{type: "text", text: ("x" * 11001)}], isError: true}')"

  [ "$(content c1)" = "$(bytes 100000)" ]
  has "$(content c2)" "[cut after 100000 of 100001 characters"
  [ "$(content c3)" = "$(bytes 11000)" ]
  has "$(content c4)" "[1001 characters truncated]"
}

@test "the size of an image" {
  EVENTS=$TMP/events
  { servers s "$(stdio_entry)" &&
    answers c1 '{content: [("", "AA==") | {type: "image", data: ("R0lGODlh" + "A" * (5242880 - 8) + .)}]}'; } |
    raider-mcp --wait >"$EVENTS"

  [[ $(content c1) == *attached*"not shown"* ]]
}

@test "lines that nobody asked for, be they notifications, requests or no JSON-RPC" {
  # Of each kind 50,000 take milliseconds, and so fit into the minute on any machine.
  chatty() {
    stdio_entry | jq -c --arg script "yes '$2' | head -n $1; exec \"\$@\"" \
      '{command: "sh", args: (["-c", $script, "-", .command] + .args)}'
  }

  MCP_TIMEOUT=600000 mcp "$(servers quiet "$(chatty 50000 '{"method":"a"}')" notes "$(chatty 50001 '{"method":"a"}')" \
    asks "$(chatty 50001 '{"id":1,"method":"ping"}')" babbles "$(chatty 50001 '{}')")" "$(list)"

  listed '.servers | .[0].status == "connected" and (.[1:] | all(.reason | contains("it flooded us")))'
}
