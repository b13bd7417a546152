# A server's questions to the person, and its reports of progress.
load ../lib/common
load ../lib/rpc
load ../lib/mcp
load ../lib/schema

FORM='{"method":"elicitation/create","params":{"message":"Who?","requestedSchema":{"required":["name","age"],"properties":{
  "age":{"type":"integer","minimum":18},"name":{"type":"string"},"news":{"type":"boolean","default":false},
  "tags":{"type":"array","items":{"anyOf":[{"const":"r","title":"Red"},{"const":"g","title":"Green"}]}}}}}}'
FORM=${FORM//$'\n'/}

asking_servers() { servers "$@" | jq -c '.can_ask = true'; }
last_question() { jq -sr 'map(.question // empty)[-1]' "$EVENTS"; }

# answers TEXT...: gives each to the next question of the call c1
answers() {
  for text; do
    rpc_await request.ask $((++asked))
    rpc_send "{\"type\":\"tool.answer\",\"call\":\"c1\",\"answer\":\"$text\"}"
  done
}

@test "a form is asked field by field, checked and reviewed, in both kinds of revision" {
  for revision in 2025-11-25 2026-07-28; do
    asked=0
    request=$(call c1 mcp__s__ask "$FORM")
    [[ $revision == 2025* ]] || request=$(call c1 mcp__s__again "{\"inputRequests\":{\"k\":$FORM}}")
    mcp_start "$(asking_servers s "$(stdio_entry --revision $revision)")" "$request"
    answers Bo 3 30 - 'red, g' Change Ann - yes - Send
    rpc_await tool.result
    rpc_end
    has "$(result c1)" succeeded
    has "$(<"$EVENTS")" "That does not fit: the least is 18.\nThe MCP server 's' asks: Who?"
    check 'map(.result // .params.inputResponses.k // empty)[-1] ==
      {action: "accept", content: {name: "Ann", age: 30, news: true, tags: ["r", "g"]}}' "$TMP/heard"
    fits_schema mcp:output "$EVENTS"
  done
}

@test "a form can be declined, is cancelled where nobody answers, and stops the clock" {
  export MCP_TOOL_TIMEOUT=300
  asked=0
  mcp_start "$(asking_servers s "$(stdio_entry)" t "$(stdio_entry)")" "$(call c1 mcp__s__ask "$FORM")"
  rpc_await request.ask
  rpc_send "$(call c2 mcp__t__hang)"
  rpc_await tool.result
  answers -
  rpc_await tool.result 2
  has "$(content c1)" '"action": "decline"'
  rpc_end

  mcp "$(asking_servers s "$(stdio_entry)")" "$(call c1 mcp__s__ask "$FORM")"
  has "$(content c1)" '"action": "cancel"'
}

@test "limit: a form has at most 50 fields" {
  capped
  form() { jq -cn "{method: \"elicitation/create\", params: {requestedSchema: {properties: ([range($1) | {key: tostring, value: {}}] | from_entries)}}}"; }
  mcp "$(asking_servers a "$(stdio_entry)" b "$(stdio_entry)")" "$(call c1 mcp__a__ask "$(form 50)")" "$(call c2 mcp__b__ask "$(form 51)")"
  has "$(content c1)" cancel
  has "$(content c2)" 'more than 50 fields'
}

@test "a server's question reaches the front end, and a run without one offers no questions" {
  raider mcp add s -- /usr/bin/python3 -BSE "$MCP_SERVER" --log "$TMP/heard"
  model_calls mcp__s__ask '{"method":"elicitation/create","params":{"mode":"url","message":"Pay","url":"https://pay.example/1"}}'
  model_says finished
  model_says alone
  rpc_start --allow mcp__s
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await question.asked
  [ "$(last_question)" = $'The MCP server \'s\' asks: Pay\nTo accept, open this page first: https://pay.example/1' ]
  rpc_send '{"type":"answer","call":"c1","text":"Accept"}'
  rpc_await run.finished
  has "$(model_heard 1)" '"result": {"action": "accept"}'

  raider Go
  check 'map(select(.method == "initialize").params.capabilities | has("elicitation")) == [true, false]' "$TMP/heard"
}

@test "a server's question during a subagent's call reaches the person too" {
  raider mcp add s -- /usr/bin/python3 -BSE "$MCP_SERVER"
  model_calls agent '{"description":"ask","prompt":"Ask"}'
  model_calls mcp__s__ask '{"method":"elicitation/create","params":{"message":"Sure?"}}'
  model_says asked
  model_says finished
  rpc_start --allow mcp__s
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await question.asked
  rpc_send '{"type":"answer","call":"c1","text":"Accept"}'
  rpc_await run.finished
  has "$(model_heard 2)" '"action": "accept"'
}

@test "limit: a call has at most 10 open forms" {
  capped
  forms() { jq -cn "{inputRequests: ([range($1) | {key: tostring, value: {method: \"elicitation/create\"}}] | from_entries)}"; }
  mcp "$(asking_servers s "$(stdio_entry --revision 2026-07-28)")" "$(call c1 mcp__s__again "$(forms 10)")" "$(call c2 mcp__s__again "$(forms 11)")"
  has "$(result c1)" succeeded
  has "$(result c2)" 'more than 10 forms'
}

@test "progress is passed on, and gives a call more time" {
  export MCP_TOOL_TIMEOUT=500
  mcp "$(servers s "$(stdio_entry --tools '[{"name":"work"}]')")" "$(call c1 mcp__s__work '{"steps":16}')"
  check 'map(select(.call == "c1")) | .[0] == {type: "tool.progress", call: "c1", content: "1/16 indexing"}
    and .[-1].status == "succeeded"' "$EVENTS"
  fits_schema mcp:output "$EVENTS"
}

@test "limit: progress extends a call to 100 times its limit" {
  capped
  export MCP_TOOL_TIMEOUT=20
  mcp "$(servers s "$(stdio_entry --tools '[{"name":"work"}]')")" "$(call c1 mcp__s__work '{"steps":100000,"gap":0.001}')"
  has "$(result c1)" 'did not answer'
}
