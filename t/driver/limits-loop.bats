# The limits of raider-limits(7) on a run, its agents and its worktrees that no other file tests.
load ../lib/common
load ../lib/limits
load ../lib/agents

setup() {
  common_setup
  capped
}

@test "requests to the model" {
  scripts 'range(10000) | {type: "model.turn"}, call("none\(. % 2)"; {})'

  refuses 1 "--max-iterations 10000" raider --no-session Go
}

@test "the depth of agents" {
  local depth
  for depth in 0 1 2; do for_prompt "Depth$depth" model_calls agent "$(spawns "Depth$((depth + 1))")"; done
  for depth in 0 1 2 3; do for_prompt "Depth$depth" model_says ok; done

  run -0 raider Depth0

  requests_of Depth3 | jq -e '.[0].tools | length > 0 and all(.function.name != "agent")'
}

@test "agents at work at once" {
  local calls=() child
  child=$(spawns Child '{"run_in_background":true}')
  for _ in {1..21}; do calls+=(agent "$child"); done
  for_prompt Parent model_calls "${calls[@]}"
  for _ in {1..20}; do for_prompt Child model_stalls; done

  run -1 --separate-stderr raider --events --no-session --max-iterations 1 Parent

  check 'map(select(.type == "tool.result" and (.ok | not)).content) | length == 1 and (.[0] | test("20 agents"))'
}

@test "what exit_worktree lists and compares" {
  git init -q
  echo '*.big' >.gitignore
  git add . && git -c user.name=T -c user.email=t@example.invalid commit -qm Start
  truncate -s 64M at.big && truncate -s $(((64 << 20) + 1)) past.big
  scripts "call(\"enter_worktree\"; {}), ((\"cp $ROOT/*.big .\", \"touch {1..30}\")
    | call(\"bash\"; {command: .}), call(\"exit_worktree\"; {action: \"remove\"}))"

  run -0 --separate-stderr raider --events --dangerously-skip-permissions Go

  check 'map(select(.type == "tool.result" and .name == "exit_worktree").content)
    | (.[0] | test("1 things.*\n!! past.big\nhint")) and (.[1] | test("31 things") and (split("\n") | length == 32))'
}

@test "a worktree's name, an agent's description, and what a tool says of itself" {
  git init -q && git -c user.name=T -c user.email=t@example.invalid commit -qm Start --allow-empty
  scripts 'call("enter_worktree"; {name: ("x" * (65, 64))})'
  run -0 --separate-stderr raider --events --permission-mode acceptEdits Go
  check 'map(select(.type == "tool.result").ok) == [false, true]'

  mkdir .raider/agents
  printf -- '---\ndescription: %s\n---\nText' "$(bytes 1001)" >.raider/agents/long.md
  run -0 raider config explain --json
  check '.[0].agents[0].description | length == 1000 and endswith("...")'

  { echo '{"name":"big"}' && bytes $(((1 << 20) - 14)) ' '; } >description
  executable big <<<$'#!/bin/sh\ncat description'
  refuses 2 "cannot use the tool" raider --tool big Go
  truncate -s 1M description
  run -0 raider --tool big Go
}

@test "a spent budget blocks a compaction and an agent, too" {
  model_says one
  model_says two

  run -0 raider --rpc --max-tokens 20 <<<'{"type":"prompt","content":"a"}
{"type":"prompt","content":"b"}
{"type":"prompt","content":"/compact","id":1}
{"type":"call","name":"agent","arguments":{"description":"a","prompt":"b"}}'

  check 'any(.type == "reply" and (.error | test("past --max-tokens"))) and all(.type != "agent.started")'
  [ "$(model_requests)" = 2 ]
}

@test "--max-time ends a stalled /compact" {
  model_says one
  model_stalls
  raider One

  refuses 1 "--max-time" raider --continue --max-time 0.5 /compact
}

@test "empty replies in a row" {
  for _ in {1..3}; do model_says ""; done
  model_says ok
  run -0 raider -o max_retries=0 Go

  for _ in {1..4}; do model_says ""; done
  model_says never
  run -1 --separate-stderr raider --json -o max_retries=0 Go
  check '.[0].reason == "loop"'
}

@test "retries, and those after silence" {
  for _ in {1..5}; do model_turn '{"raw":{"status":503}}'; done
  run -1 --separate-stderr raider --events -o retry_delay=0 Go
  check 'map(.attempt // empty) == [1, 2, 3, 4]'

  for _ in {1..3}; do model_stalls; done
  run -1 --separate-stderr raider --events -o retry_delay=0 -o user_agent_timeout=0.05 Go
  check 'map(.attempt // empty) == [1, 2]'
}

@test "what session show prints of a call and its result" {
  bytes 101 >file
  scripts 'call("bash"; {command: ("cat file #" + "y" * (176, 177))})'
  raider --dangerously-skip-permissions Go

  run -0 raider session show "$(basename .raider/sessions/*.jsonl .jsonl)"

  has "$output" "#$(bytes 176 y)\"}"
  has "$output" "#$(bytes 175 y)..."
  has "$output" ": $(bytes 97)..."
}
