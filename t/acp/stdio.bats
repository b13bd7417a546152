# raider acp on stdio. t/interop/acp.bats has the same agent against the official client.
load ../lib/common
load ../lib/mcp
load ../lib/acp

@test "an edit that needs no consent still shows its diff, in the client's cwd" {
  printf 'one\ntwo' >file
  model_calls read_file '{"path":"file"}' edit_file '{"path":"file","old_string":"two","new_string":"2"}'
  model_says Done.
  cd /
  acp_start --permission-mode acceptEdits
  new_session
  prompt "/etc/motd is not a command"
  answered

  check '.[0].result.stopReason == "end_turn"'
  check "any(.params.update.content == [{type: \"diff\", path: \"$ROOT/file\", oldText: \"one\ntwo\", newText: \"one\n2\"}])" "$HEARD"
  check 'map(.params.update | select(.sessionUpdate == "agent_message_chunk").content.text) | add == "Done."' "$HEARD"
}

@test "an option that was not offered refuses" {
  model_calls bash '{"command":"touch ran"}'
  model_says ok
  acp_start
  new_session
  prompt Go
  choose 1 yes
  answered
  [ ! -e ran ]
}

@test "allow_always lasts for the session, and is no wider than what was shown" {
  model_start
  acp_start
  new_session
  allow_always_lasts
}

@test "a cancel that follows its prompt at once ends it, also while the session is starting" {
  model_says ok
  acp_start
  new_session
  prompt First
  answered
  call session/close "{$S}"
  model_stalls
  {
    ask session/load "{$S,\"cwd\":\"$ROOT\",\"mcpServers\":[$(stdio_entry | jq -c '.name = "ed"')]}"
    prompt Second
    echo "{\"jsonrpc\":\"2.0\",\"method\":\"session/cancel\",\"params\":{$S}}" >&7
  } 7>"$TMP/batch"
  cat "$TMP/batch" >&7
  answered
  check '.[0].result.stopReason == "cancelled"'
}

@test "the client's MCP server is used, and no secret shows in a process of ours" {
  model_calls mcp__ed__echo '{"text":"ping"}'
  model_says ok
  acp_start -k sk-not-for-proc --allow mcp__ed
  new_session "$(stdio_entry | jq -c '. + {name: "ed", env: [{name: "S", value: "mcp-secret"}]}')"
  prompt Go
  answered

  has "$(model_heard 1)" ping
  has "$(<"$MODEL/0.headers")" sk-not-for-proc
  local shown
  shown=$(cat /proc/{"$pid","$(xargs <"/proc/$pid/task/$pid/children")"}/{cmdline,environ} | tr '\0' ' ')
  has "$shown" --rpc
  lacks "$shown" sk-not-for-proc
  lacks "$shown" mcp-secret
}

@test "bad requests get their error, and the agent goes on" {
  model_start
  acp_start
  echo garbage >&7
  call nonesuch '{}'
  check '.[0].error.code == -32601'
  call session/new '{"cwd":"relative"}'
  check '.[0].error.code == -32602'
  call session/load "{\"cwd\":\"$ROOT\",\"sessionId\":\"../x\"}"
  check '.[0].error.code == -32602'
  new_session
  prompt ' '
  answered
  check '.[0].error.code == -32602'
  echo 'engine: [' >.raider.yml
  new_session
  check '.[0].error | .code == -32603 and (.message | test("raider.yml"))'
}

@test "the end of input ends a run, and records that" {
  model_stalls
  acp_start
  new_session
  prompt Wait
  eventually test -e "$MODEL/0.json"
  exec 7>&-
  wait "$pid"
  check 'any(.type == "run.finished" and .status == "cancelled")' .raider/sessions/*.jsonl
}
