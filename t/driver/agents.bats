# Subagents.
load ../lib/common
load ../lib/schema
load ../lib/agents
load ../lib/hooks
load ../lib/rpc
load ../lib/limits

@test "an agent works in a session of its own and reports; its usage counts" {
  echo "the answer is 42" >notes
  model_calls agent "$(spawns Child)"
  model_calls read_file '{"path":"notes"}'
  model_says "It is 42."
  model_says Done.

  run -0 --separate-stderr raider --stream-json Parent

  check 'map(select(.call == "c1").type) == ["tool.call", "agent.started", "agent.finished", "tool.result"]'
  check '.[-1].metrics | .usage.calls == 4 and .tool_calls == 1'
  has "$(last_heard Parent)" $'It is 42.\n\nagentId: agent_1'
  has "$(last_heard Parent)" "tool_uses: 1"
  requests_of Child | jq -e '.[0] | (.messages | length) == 2 and all(.tools[]; .function.name != "ask_user")'
  local child parent
  child=$(jq -r 'select(.type == "agent.started").session' <<<"$output")
  parent=$(jq -r 'select(.type == "run.started").session' <<<"$output")
  check ".[0] | .parent == \"$parent\" and .parent_call == \"c1\" and .agent == \"general-purpose\" and .depth == 1" ".raider/sessions/$child.jsonl"
  fits_schema stream
  fits_schema journal .raider/sessions/*.jsonl
}

@test "agents of one turn run side by side" {
  mkfifo meeting
  for_prompt Parent model_calls agent "$(spawns Listener)" agent "$(spawns Speaker)"
  for_prompt Listener model_calls bash '{"command":"cat meeting"}'
  for_prompt Speaker model_calls bash '{"command":"echo hello > meeting"}'
  for name in Listener Speaker Parent; do for_prompt "$name" model_says "$name is done."; done

  run -0 raider --dangerously-skip-permissions Parent

  [ "$(last_heard Listener)" = hello ]
}

@test "an agent has no more rights than its caller, and its refusals are listed" {
  model_calls agent "$(spawns Child)"
  model_calls bash '{"command":"touch allowed"}' bash '{"command":"mkdir refused"}'
  model_says tried
  model_says ok

  run -0 --separate-stderr raider --json --allow 'Bash(touch:*)' Parent

  [ "$(echo *)" = allowed ]
  check '.[0].denied | map([.agent, .tool]) == [["agent_1", "bash"]]'
  has "$stderr" "refused 'bash' to agent_1"
}

@test "Explore cannot change anything, even where its caller could" {
  model_calls agent "$(spawns Child '{"subagent_type":"Explore"}')"
  model_calls bash '{"command":"touch never"}' write_file '{"path":"never","content":""}' bash '{"command":"echo looked"}'
  model_says found
  model_says ok

  run -0 raider --dangerously-skip-permissions Parent

  [ ! -e never ]
  [ "$(last_heard Child)" = looked ]
  lacks "$(last_heard Parent)" send_message
}

@test "an agent file sets instructions, tools and skills; a rule names its type" {
  mkdir -p .claude/agents .claude/skills/style
  printf -- '---\r\nname: critic\r\ndescription: Finds faults\r\ntools: Read, Bash, Nonsense\r\nskills: [style]\r\n---\r\nBe harsh.\r\n' >.claude/agents/file.md
  { printf -- '---\ndescription: House style\n---\nUse tabs. '; head -c 70000 /dev/zero | tr '\0' .; } >.claude/skills/style/SKILL.md
  echo "no description" >.claude/agents/broken.md
  model_calls agent "$(spawns Child '{"subagent_type":"critic"}')" agent "$(spawns X)" agent "$(spawns X '{"subagent_type":"nope"}')"
  model_says reviewed
  model_says ok

  run -0 --separate-stderr raider --stream-json --deny 'Agent(general-purpose)' Parent

  has "$(<"$MODEL/0.json")" "critic: Finds faults"
  check '.[0] | (.messages[0].content | startswith("Be harsh.")) and (.messages[1].content | test("Use tabs"))
    and (.tools | map(.function.name)) == ["read_file", "bash", "bash_output", "kill_shell"]' "$MODEL/1.json"
  check 'map(select(.type == "tool.result").ok) == [true, false, false] and any(.type == "agent.warning")'
  has "$(last_heard Parent)" "the types are"
  has "$stderr" broken.md
  fits_schema stream
}

@test "a run waits for its background agent, and hears of it" {
  mkfifo go
  for_prompt Parent model_calls agent "$(spawns Child '{"run_in_background":true,"name":"scout"}')"
  for_prompt Child model_calls bash '{"command":"cat go"}'
  for_prompt Parent model_calls send_message '{"to":"scout","message":"Hurry"}' bash_output '{"bash_id":"scout"}'
  for_prompt Parent model_says Waiting.
  for_prompt Child model_says "a < b"
  for_prompt Parent model_says Finished.
  start raider --dangerously-skip-permissions --events Parent >out

  eventually grep -q Waiting out
  echo >go
  wait "$pid"

  check '.[-1].response == "Finished." and any(.type == "tool.result" and (.content | test("running")))' out
  [ "$(last_heard Child)" = Hurry ]
  has "$(last_heard Parent)" "<result>a &lt; b</result>"
}

@test "send_message resumes an agent with its history, also after a restart" {
  for_prompt Parent model_calls agent "$(spawns Child)"
  for_prompt Child model_says "First report."
  for_prompt Parent model_says ok
  raider Parent
  for_prompt Parent model_calls send_message '{"to":"agent_1","message":"More"}'
  for_prompt Child model_says "Second report."
  for _ in 1 2; do for_prompt Parent model_says ok; done

  run -0 --separate-stderr raider --stream-json --continue Again

  requests_of Child | jq -e '.[-1].messages[1:] | map(.content) == ["Child", "First report.", "More"]'
  has "$(requests_of Parent)" "Second report."
  check 'any(.type == "agent.started" and .resumed and .background)'
}

@test "a resumed session knows how its agents ended; a fork says where they are" {
  model_calls agent "$(spawns Child)"
  for _ in 1 2; do model_says ok; done
  local id
  id=$(raider --json Parent | jq -r .session.id)
  model_calls bash_output '{"bash_id":"agent_1"}'
  model_says ok
  model_calls send_message '{"to":"agent_1","message":"More"}'
  model_says ok

  raider --session "$id" Again
  has "$(model_heard 4)" "<status>completed</status>"

  raider --session "$(raider session fork "$id" --json | jq -r .id)" Again
  has "$(model_heard 6)" "the agents of '$id' stay with it"
}

@test "depth and count are limited, over all depths" {
  capped
  mkdir -p "$HOME/.raider"
  echo "max_agent_depth: 2" >"$HOME/.raider/config.yml"
  model_calls agent "$(spawns Child)"
  model_calls agent "$(spawns Grandchild)"
  for _ in 1 2 3; do model_says ok; done

  run -0 raider --json Parent

  requests_of Grandchild | jq -e 'all(.[0].tools[]; .function.name != "agent")'
  check '.[0].metrics.usage.calls == 5'

  echo "max_concurrent_agents: 1" >"$HOME/.raider/config.yml"
  model_calls agent "$(spawns Only)"
  model_calls agent "$(spawns Surplus)"
  for _ in 1 2; do model_says ok; done

  run -0 raider Parent

  has "$(last_heard Only)" max_concurrent_agents
}

@test "an agent shares the shells but not what was read" {
  echo old >file
  model_calls read_file '{"path":"file"}' bash '{"command":"echo from-parent; sleep 300","run_in_background":true}'
  model_calls agent "$(spawns Child)"
  model_calls write_file '{"path":"file","content":"new"}' kill_shell '{"shell_id":"bash_1"}'
  for _ in 1 2 3; do model_says ok; done

  run -0 raider --dangerously-skip-permissions Parent

  [ "$(<file)" = old ]
  has "$(last_heard Child)" "echo from-parent"
}

@test "an agent's question reaches the person, and a session rule holds for the caller too" {
  model_calls agent "$(spawns Child)"
  model_calls bash '{"command":"touch one"}'
  model_says ok
  model_calls bash '{"command":"touch one"}'
  model_says ok
  rpc_start
  rpc_send '{"type":"prompt","content":"Parent"}'
  rpc_await permission.asked
  rpc_send '{"type":"answer","call":"c1","answer":"session"}'
  rpc_await run.finished
  rpc_end

  [ -e one ]
  check 'map(select(.type == "permission.asked") | [.agent, .arguments.command]) == [["agent_1", "touch one"]]' "$EVENTS"
}

@test "a signal or kill -9 ends the agents and their tools" {
  local signal child
  for signal in INT KILL; do
    rm -f tool
    model_calls agent "$(spawns Child)"
    model_calls bash '{"command":"echo $$ > tool; sleep 300"}'
    start raider --dangerously-skip-permissions Parent
    eventually test -s tool
    child=$(pgrep -P "$pid" -x raider)

    kill "-$signal" "$pid"

    eventually is_gone "$pid"
    eventually is_gone "$child"
    eventually is_gone "$(<tool)"
  done
}

@test "an agent that is killed is a failed call, and the run goes on" {
  model_calls agent "$(spawns Child)"
  model_calls bash '{"command":"echo $$ > tool; sleep 300"}'
  model_says ok
  start raider --dangerously-skip-permissions Parent
  eventually test -s tool

  kill -KILL "$(pgrep -P "$pid" -x raider)"

  wait "$pid"
  has "$(last_heard Parent)" "agent_1 failed"
}

@test "SubagentStart and SubagentStop hooks run for the agent, and show in the caller's stream" {
  decides SubagentStart '{"additionalContext":"stay in src"}' general-purpose
  hook SubagentStop 'jq -e .stop_hook_active >/dev/null || { echo "say more" >&2; exit 2; }'
  model_calls agent "$(spawns Child)"
  for text in short longer ok; do model_says "$text"; done

  run -0 --separate-stderr raider --stream-json Parent

  has "$(model_heard 1)" "stay in src"
  has "$(last_heard Parent)" longer
  check 'map(select(.type == "hook.ran").hook_event) == ["SubagentStart", "SubagentStop", "SubagentStop"]'
}

@test "limit: an agent's report" {
  capped
  scripts
  unset RAIDER_REPLAY
  model_calls agent '{"description":"a","prompt":"b"}'
  model_says "$(bytes 60001)"
  model_says ok

  run -0 raider Go

  has "$(model_heard 2)" truncated
}

@test "an agent's retries are shown" {
  model_calls agent "$(spawns Child)"
  model_turn '{"raw":{"status":503,"body":"busy"}}'
  model_says ok
  model_says ok

  run -0 raider -o retry_delay=0.01 Parent

  has "$output" "agent_1: "
  has "$output" "trying again"
}
