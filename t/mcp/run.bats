# MCP servers in a run of raider, with a scripted model.
load ../lib/common
load ../lib/rpc
load ../lib/mcp
load ../lib/schema

# home_server NAME ENTRY...
home_server() {
  mkdir -p "$HOME/.raider"
  { echo mcp: && printf '  %s: %s\n' "$@"; } >"$HOME/.raider/config.yml"
}

offered() { jq -r '.tools[].function.name' "$MODEL/$1.json"; }

@test "the model calls a server's tool where a rule allows it, and only there" {
  home_server s "$(stdio_entry)"
  model_calls mcp__s__echo '{"a":1}' mcp__s__crash '{}'
  model_says finished
  run -0 --separate-stderr raider --stream-json --allow mcp__s__echo "Go"
  check 'any(.type == "mcp.server" and .status == "connected" and .scope == "raider-home" and .tools == 10)'
  check 'any(.type == "tool.result" and .content == "echo {\"a\": 1}")'
  check 'any(.type == "permission.denied" and .tool == "mcp__s__crash")'
  check '.[0].type == "run.started" and .[-1].type == "run.finished"'
  lacks "$(<"$TMP/heard")" crash
  fits_schema stream
}

@test "a broken server is named, and the run goes on" {
  home_server bad "$(shell_entry 'echo no licence >&2; exit 1')" s "$(stdio_entry)"
  model_calls mcp__s__crash '{}'
  model_says finished
  run -0 --separate-stderr raider --allow mcp__s "Go"
  [ "$output" = finished ]
  has "${stderr?}" $'MCP server \'bad\': it exited with status 1; its stderr:\nno licence'
  has "$(model_heard 1)" "MCP server 's': it exited with status 7"
}

@test "a tool that a server adds is offered in the next request" {
  home_server s "$(stdio_entry)"
  model_calls mcp__s__grow '{}'
  model_says finished
  run -0 --separate-stderr raider --stream-json --allow mcp__s "Go"
  check 'any(.type == "mcp.tools_changed" and .name == "s")'
  lacks "$(offered 0)" mcp__s__grown
  has "$(offered 1)" mcp__s__grown
}

@test "a deny rule holds for a name that was shortened" {
  long=$(printf 'x%.0s' {1..70})
  home_server s "$(stdio_entry --tools "[{\"name\":\"$long\"}]")"
  model_says listed
  raider "Go"
  model_calls "$(offered 0 | grep mcp__s__)" '{}'
  model_says finished
  run -0 --separate-stderr raider --stream-json --allow mcp__s --deny "mcp__s__$long" "Go"
  lacks "$(<"$TMP/heard")" tools/call
}

@test "resources are read without a rule, and a prompt is a command" {
  home_server s "$(stdio_entry)"
  model_calls read_mcp_resource '{"server":"s","uri":"note://1"}'
  model_says finished
  run -0 raider "/mcp__s__greet Ann"
  has "$(model_heard 0)" 'Greet {"who": "Ann"}'
  has "$(model_heard 1)" 'the first note'
}

@test "a project's server starts only once it is trusted, and not after its command has changed" {
  declare_server() { echo "{\"mcpServers\":{\"s\":$(stdio_entry "$@")}}" >.mcp.json; }
  declare_server
  for _ in 1 2 3; do model_says finished; done
  run -0 raider --claude "Go"
  has "$output" "raider trust"
  [ ! -e "$TMP/heard" ]

  raider trust
  run -0 raider --claude "Go"
  has "$(offered 1)" mcp__s__echo

  rm "$TMP/heard"
  declare_server --fault banner
  run -0 raider --claude "Go"
  [ ! -e "$TMP/heard" ]
}

@test "a server gets no key but those that pass_env names" {
  home_server s "$(stdio_entry)"
  echo 'pass_env: [OWN_API_KEY]' >>"$HOME/.raider/config.yml"
  model_calls mcp__s__env '{}'
  model_says finished
  run -0 env OPENAI_API_KEY=sk-0123456789 OWN_API_KEY=mine raider --allow mcp__s "Go"
  output=$(model_heard 1)
  check '.[0] | .OWN_API_KEY == "mine" and (has("OPENAI_API_KEY") or has("RAIDER_KEYS_FD") | not)'
}

@test "however raider ends, a server and all that it started end too" {
  home_server s "$(stdio_entry)"
  turn=1
  for signal in TERM HUP KILL; do
    model_calls mcp__s__spawn '{}'
    model_calls mcp__s__hang '{}'
    : >"$TMP/heard"
    start raider --allow mcp__s "Go" 2>/dev/null
    eventually grep hang "$TMP/heard"
    read -ra family <<<"$(model_heard $turn)"
    kill -s $signal "$pid"
    wait "$pid" 2>/dev/null || true
    eventually is_gone "${family[0]}"
    eventually is_gone "${family[1]}"
    turn=$((turn + 2))
  done
}

@test "servers outlast a cancelled run, and /mcp reports and reconnects" {
  home_server s "$(stdio_entry)"
  model_calls mcp__s__hang '{}'
  rpc_start --allow mcp__s
  rpc_send '{"type":"prompt","content":"Go"}'
  eventually grep hang "$TMP/heard"
  rpc_send '{"type":"cancel"}'
  rpc_await run.finished
  rpc_send '{"type":"prompt","id":1,"content":"/mcp"}'
  rpc_await reply
  check 'any(.type == "tool.result" and .status == "cancelled") and any(.id == 1 and (.text | contains("connected")))' "$EVENTS"
  [ "$(grep -c '"initialize"' "$TMP/heard")" = 1 ]
  rpc_send '{"type":"prompt","id":2,"content":"/mcp reconnect s"}'
  rpc_await reply 2
  eventually check 'map(select(.method == "initialize")) | length == 2' "$TMP/heard"
}

@test "@server:uri in the words attaches a resource, unless a rule denies it" {
  home_server s "$(stdio_entry)"
  model_says ok
  model_says ok

  run -0 raider "Sum up @s:note://1"
  has "$(model_heard 0)" "the first note"

  run -0 raider "Sum up" <<<"@s:note://1"
  lacks "$(model_heard 1)" "the first note"

  run -1 --separate-stderr raider --json --deny ReadMcpResourceTool "Sum up @s:note://1"
  check '.[0].reason == "run_setup"'
}

@test "a read-only agent cannot call a server's tool" {
  home_server s "$(stdio_entry)"
  model_calls agent '{"description":"look","prompt":"Look","subagent_type":"Explore"}'
  model_calls mcp__s__echo '{}'
  model_says none
  model_says ok

  run -0 raider --dangerously-skip-permissions Go

  has "$(model_heard 2)" "may only read"
}

@test "limit: 4000 characters of a server's instructions reach a model that has its tools" {
  capped
  home_server s "$(stdio_entry --instructions "Search first. $(printf 'x%.0s' {1..3987})")"
  model_says ok
  model_says ok
  raider Go
  raider --tools read_file Go
  has "$(<"$MODEL/0.json")" "The MCP server 's' says about its use:\nSearch first."
  lacks "$(<"$MODEL/0.json")" "$(printf 'x%.0s' {1..3987})"
  lacks "$(<"$MODEL/1.json")" 'Search first.'
}
