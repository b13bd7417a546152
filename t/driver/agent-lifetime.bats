# How many agents may run, how deep, and how they end with their caller.
load ../lib/common
load ../lib/agents

@test "limit: the depth of agents" {
  capped
  local depth
  for depth in 0 1 2; do for_prompt "Depth$depth" model_calls agent "$(spawns "Depth$((depth + 1))")"; done
  for depth in 0 1 2 3; do for_prompt "Depth$depth" model_says ok; done

  run -0 raider Depth0

  requests_of Depth3 | jq -e '.[0].tools | length > 0 and all(.function.name != "agent")'
}

@test "limit: agents at work at once" {
  capped
  local calls=() child
  child=$(spawns Child '{"run_in_background":true}')
  for _ in {1..21}; do calls+=(agent "$child"); done
  for_prompt Parent model_calls "${calls[@]}"
  for _ in {1..20}; do for_prompt Child model_stalls; done

  run -1 --separate-stderr raider --events --no-session --max-iterations 1 Parent

  check 'map(select(.type == "tool.result" and (.ok | not)).content) | length == 1 and (.[0] | test("20 agents"))'
}

LONG='{"command":"echo $$ > tool; exec sleep 300"}'

agent_at_work() {
  for_prompt Parent model_calls agent "$(spawns Child)"
  for_prompt Child model_calls bash "$LONG"
  start raider --dangerously-skip-permissions --stream-json Parent >"$TMP/out"
  eventually test -s tool
  JOURNAL=$(grep -l '"parent"' .raider/sessions/*.jsonl)
}

@test "an agent whose caller is killed records its end at once" {
  agent_at_work

  kill -KILL "$pid"

  eventually grep -q run.finished "$JOURNAL"
  check '.[-1].status == "interrupted"' "$JOURNAL"
  eventually is_gone "$(<tool)"
}

@test "SIGTERM interrupts an agent; it has not failed" {
  agent_at_work

  kill -TERM "$pid"
  wait "$pid" || true

  check 'any(.type == "agent.finished" and (.status | IN("interrupted", "cancelled")))' "$TMP/out"
  check '.[-1].type == "run.finished"' "$JOURNAL"
}
