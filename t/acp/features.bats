# Pickers, listing and resuming, and the updates beside text and tools. The model is scripted.
# shellcheck disable=SC2154
load ../lib/common
load ../lib/mcp
load ../lib/acp

updates() { jq -c --arg kind "$1" '.params.update | select(.sessionUpdate == $kind)' "$HEARD"; }
pick() { call session/set_config_option "{$S,\"configId\":\"$1\",\"value\":\"$2\"}"; }

@test "the pickers change the effort, the model and the mode, and save nothing" {
  model_says one
  model_calls write_file '{"path":"a","content":""}'
  model_says two
  acp_start -m gpt-6-luna
  new_session
  eventually grep '"thought_level"' "$HEARD"
  pick effort high
  check '.[0].result.configOptions | map(.currentValue) == ["default", "gpt-6-luna", "high"]'
  prompt First
  answered
  check '.[0].reasoning_effort == "high"' "$MODEL/0.json"

  other=$(jq -r '.result.configOptions[1]?.options[0].value // empty' "$HEARD" | tail -1)
  [ "$other" != gpt-6-luna ]
  pick model "$other"
  pick mode acceptEdits
  prompt Second
  answered
  check ".[0].model == \"$other\"" "$MODEL/1.json"
  [[ -e a && ! -e .raider.yml && ! -e .raider/config.yml ]]

  pick model unheard-of
  check '.[0].error.code == -32602'
  prompt '/model typed'
  eventually grep '"currentValue":"typed"' "$HEARD"
}

@test "sessions are listed, and one is resumed without its past but with its cost" {
  for _ in 1 2 3; do model_says ok; done
  raider -m gpt-6-luna 'From the shell'
  acp_start -m gpt-6-luna
  new_session
  prompt 'From the editor'
  answered
  call session/close "{$S}"

  call session/list "{\"cwd\":\"$ROOT\"}"
  check ".[0].result.sessions | map(.title) == [\"From the editor\", \"From the shell\"]
    and (.[0] | {sessionId} == {$S} and .cwd == \"$ROOT\" and (.updatedAt | fromdate > now - 600))"
  call session/list "{\"cwd\":\"$HOME\"}"
  check '.[0].result.sessions == []'

  resumes() { call session/resume "{$S,\"cwd\":\"$ROOT\"}" && check '.[0].result'; }
  eventually resumes
  prompt More
  answered
  has "$(<"$MODEL/2.json")" 'From the editor'
  [ -z "$(updates user_message_chunk)" ]
  output=$(updates usage_update)
  check 'map(.cost) | length == 2 and .[0].currency == "USD" and .[0].amount > 0 and .[1].amount == 2 * .[0].amount'
}

@test "reasoning comes as thoughts, and a refusal is a stop reason" {
  streams '{"reasoning_content":"Let me see.","content":"Yes."}'
  streams '{"refusal":"No."}'
  acp_start
  new_session
  prompt First
  answered
  [ "$(updates agent_thought_chunk | jq -j .content.text)" = 'Let me see.' ]
  prompt Second
  answered
  check '.[0].result.stopReason == "refusal"'
}

@test "notices and compactions go only to a client that takes them" {
  echo 'modle: typo' >.raider.yml
  for capabilities in '{}' '{"session":{"notices":{},"compaction":{}}}'; do
    model_says ok
    model_says summary
    acp_start
    call initialize "{\"protocolVersion\":1,\"clientCapabilities\":$capabilities}"
    new_session
    prompt Go
    prompt /compact
    answered
    counts+=" $(updates notice | grep -c modle || true) $(updates compaction_update | wc -l)"
    exec 7>&-
    wait "$pid"
  done
  [ "$counts" = ' 0 0 1 1' ]
}

@test "a question is a form where the client has them, and a server's form can be left unanswered" {
  model_calls ask_user '{"question":"Which?","options":["a","b"]}'
  model_calls mcp__ed__ask '{"method":"elicitation/create","params":{"message":"Who?","requestedSchema":{"properties":{"name":{}}}}}'
  model_says ok
  acp_start --allow mcp__ed
  call initialize '{"protocolVersion":1,"clientCapabilities":{"elicitation":{"form":{}}}}'
  new_session "$(stdio_entry | jq -c '.name = "ed"')"
  prompt Go
  n=0
  for result in '{"action":"accept","content":{"choice":"b"}}' '{"action":"cancel"}'; do
    eventually grep "\"id\":$((++n)),.*elicitation/create" "$HEARD"
    echo "{\"jsonrpc\":\"2.0\",\"id\":$n,\"result\":$result}" >&7
  done
  answered
  [ "$(model_heard 1)" = 'The user answered: b' ]
  has "$(model_heard 2)" '"action": "cancel"'
}

@test "a server's progress shows in its call" {
  model_calls mcp__ed__work '{"steps":1}'
  model_says ok
  acp_start --allow mcp__ed
  new_session "$(stdio_entry --tools '[{"name":"work"}]' | jq -c '.name = "ed"')"
  prompt Go
  answered
  has "$(updates tool_call_update)" '1/1 indexing'
}
