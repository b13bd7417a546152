# --max-tokens, --max-cost and --max-time. A scripted turn takes 10 tokens and gives 5.
load ../lib/common
load ../lib/agents
load ../lib/rpc
load ../lib/limits

# A cent a token.
PRICED=(-o input_price=10000 -o output_price=10000)

@test "an answer that crosses the limit fails the run; one that reaches it does not" {
  model_says fine
  model_says fine

  run -1 --separate-stderr raider --json --max-tokens 14 Go
  check '.[0] | .reason == "budget" and .metrics.usage.input_tokens == 10 and .response == null'

  run -0 raider --max-tokens 15 Go
}

@test "the calls of the turn that crosses --max-cost do not run" {
  model_calls bash '{"command":"touch first"}'
  model_calls bash '{"command":"touch second"}'
  model_says ok

  run -1 --separate-stderr raider --json --dangerously-skip-permissions "${PRICED[@]}" --max-cost 0.2 Go

  check '.[0] | .reason == "budget" and .metrics.usage.cost == 0.3'
  [ -e first ]
  [ ! -e second ]
  [ "$(model_requests)" = 2 ]
}

@test "what a subagent spends counts, and stops it" {
  for_prompt Go model_calls agent "$(spawns Sub)"
  for_prompt Sub model_calls bash '{"command":"touch made"}'
  for_prompt Sub model_says ok
  for_prompt Go model_says ok

  run -1 --separate-stderr raider --json --dangerously-skip-permissions --max-tokens 25 Go

  check '.[0] | .reason == "budget" and .metrics.usage.input_tokens == 20'
  [ ! -e made ]
  [ "$(model_requests)" = 2 ]
}

@test "--max-cost without a price, and a limit that is no number, are exit 2 before any request" {
  model_start
  run -2 raider --max-cost 1 Go
  has "$output" input_price
  run -2 raider --rpc --max-cost 1
  for limit in --max-cost=x --max-time=-1 --max-tokens=1.5 --max-time=nan --max-tokens=; do
    run -2 raider "$limit" Go
  done
  [ "$(model_requests)" = 0 ]
}

@test "a later model without a price is not asked" {
  mkdir "$HOME/.raider"
  echo 'agent_models: {haiku: unlisted}' >"$HOME/.raider/config.yml"
  for_prompt Go model_calls agent "$(spawns Sub '{"model":"haiku"}')"
  for_prompt Go model_says ok

  run -0 raider -m gpt-4o-mini --dangerously-skip-permissions --max-cost 1 Go

  has "$(last_heard Go)" "needs a price"
  [ "$(model_requests)" = 2 ]
}

@test "a fallback without a price fails the run" {
  model_turn '{"raw":{"status":503}}'
  model_says ok

  run -1 --separate-stderr raider --json -m gpt-4o-mini -o max_retries=0 --fallback openai:unlisted --max-cost 1 Go

  check '.[0] | .reason == "budget" and (.error | contains("no known price"))'
}

@test "a provider that reports no usage fails the run" {
  model_turn '{"raw":{"status":200,"headers":{"Content-Type":"text/event-stream"},"body":"data: {\"choices\":[{\"delta\":{\"content\":\"hi\"},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n"}}'

  run -1 --separate-stderr raider --json --max-tokens 1000 Go

  check '.[0] | .reason == "budget" and (.error | contains("no usage"))'
}

@test "--max-time ends a stalled request, and a command with all it started" {
  model_stalls
  run -1 --separate-stderr raider --json --max-time 1 Go
  check '.[0] | .reason == "budget" and .elapsed >= 1'

  model_calls bash '{"command":"sleep 300 & echo $! >pid; wait"}'
  run -1 --separate-stderr raider --json --dangerously-skip-permissions --max-time 2 Go
  check '.[0].reason == "budget"'
  is_gone "$(<pid)"
}

@test "with --rpc the tokens are for all runs together, and the time is for each" {
  model_stalls
  model_says one
  model_says two

  run raider --rpc --max-tokens 20 --max-time 1 < <(printf '{"type":"prompt","content":"%s"}\n' a b c d)

  check 'map(select(.type == "run.finished") | .reason // .response) == ["budget", "one", "budget", "budget"]'
  [ "$(model_requests)" = 3 ]
}

@test "limit: requests to the model" {
  capped
  scripts 'range(10000) | {type: "model.turn"}, call("none\(. % 2)"; {})'

  refuses 1 "--max-iterations 10000" raider --no-session Go
}

@test "limit: a spent budget blocks a compaction and an agent, too" {
  capped
  model_says one
  model_says two

  run -0 raider --rpc --max-tokens 20 <<<'{"type":"prompt","content":"a"}
{"type":"prompt","content":"b"}
{"type":"prompt","content":"/compact","id":1}
{"type":"call","name":"agent","arguments":{"description":"a","prompt":"b"}}'

  check 'any(.type == "reply" and (.error | test("past --max-tokens"))) and all(.type != "agent.started")'
  [ "$(model_requests)" = 2 ]
}

@test "limit: --max-time ends a stalled /compact" {
  capped
  model_says one
  model_stalls
  raider One

  refuses 1 "--max-time" raider --continue --max-time 0.5 /compact
}
