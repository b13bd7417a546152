# raider acp on stdio. t/interop/acp.bats has the same agent against the official client.
# shellcheck disable=SC2016,SC2154
load ../lib/common
load ../lib/mcp
load ../lib/acp
load ../lib/faults
load ../lib/limits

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

@test "a plan's approval chooses the mode, and allow_always is stored for the project" {
  model_calls exit_plan_mode '{"plan":"Go"}' write_file '{"path":"a","content":""}' bash '{"command":"touch b"}'
  model_says ok
  acp_start --permission-mode plan
  new_session

  prompt Go
  choose 1 allow_acceptEdits
  choose 2 allow_always
  answered

  [[ -e a && -e b ]]
  has "$(raider /permissions)" "allow: Bash(touch:*) (your approvals)"
}

@test "allow_session lasts for the session, and is no wider than what was shown" {
  model_start
  acp_start
  new_session
  a_yes_lasts_for_the_session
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

@test "an ACP prompt fails by name when its raider is killed, and a killed agent leaves nothing" {
  replays_job
  replays bash '{"command":"echo $$ >tool; sleep 300"}'
  acp_start --dangerously-skip-permissions
  for victim in raider agent; do
    rm -f tool
    new_session
    prompt Go
    eventually test -s tool
    if [ "$victim" = agent ]; then
      kill -KILL "$pid"
    else
      kill -KILL "$(pgrep -P "$pid" -x raider)"
      answered
      check '.[0].error.message | test("SIGKILL")'
    fi
    eventually is_gone "$(<tool)"
  done
  eventually nothing_stays
}

@test "limit: an ACP client's prompts and results" {
  capped
  printf '%01000d\n' {1..31} >wide
  model_calls read_file '{"path":"wide"}'
  model_stalls
  acp_start
  new_session

  for _ in {1..18}; do prompt Go; done

  answered
  has "$output" "16 prompts are waiting"
  eventually grep -q "characters truncated" "$HEARD"
}

@test "limit: an ACP client's sessions" {
  capped
  scripts
  acp_start --no-session

  for _ in {1..64}; do ask session/new "{\"cwd\":\"$ROOT\",\"mcpServers\":[]}"; done
  call session/new "{\"cwd\":\"$ROOT\",\"mcpServers\":[]}"

  has "$output" "64 sessions are open"
  exec 7>&-
  wait "$pid"
}
