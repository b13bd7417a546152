# The examples of raider-repl(1), raider-acp(1) and raider-hall(1).
load ../lib/common
load ../lib/docs
load ../lib/hall

@test "the REPL's pipe sends a command's output, and then the question" {
  printf '#!/bin/sh\necho "FAIL: $*"; exit 2\n' | executable "$TMP/bin/make"
  model_says Seen.
  model_says Because.

  PATH=$TMP/bin:$PATH run -0 run_example man/raider-repl.1.md "?make test"

  has "$(model_heard 0)" $'Exit status: 2\nOutput:\nFAIL: test'
  [ "$(model_heard 1)" = "Explain the first failure" ]
  has "$output" Because.
}

@test "the editor's settings start an agent" {
  model_start
  local command
  mapfile -t command < <(example man/raider-acp.1.md agent_servers | jq -r '.agent_servers.raider | .command, .args[]')

  run -0 "${command[@]}" <<<'{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":1}}'

  check '.[0].result.agentInfo.name == "raider"'
}

@test "a Hall starts with the example config, and its bot reaches bjorn" {
  model_says ok
  telegram_start
  mkdir "$HOME/.raider"
  echo "providers: {acme: {origin: '$MODEL_URL'}}" >"$HOME/.raider/config.yml"
  example man/raider-hall.1.md OPS_TOKEN >.raider-hall.yml
  echo "  url: $(<"$TG/url")" >>.raider-hall.yml
  update 1 1234 1234 Hello

  OPS_TOKEN=$BOT_TOKEN hall_start

  hall_await 'raider.done base_name=bjorn binding=telegram:ops:1234'
  check 'any(.type == "run.started" and .engine == "anthropic" and .permission_mode == "acceptEdits")' .raider-hall/logs/*.jsonl
}

@test "a new Hall starts, runs a mission and stops" {
  model_says "It is short."
  mkdir "$HOME/.raider"
  echo "{engine: openai, model: scripted, url: '$RAIDER_URL'}" >"$HOME/.raider/config.yml"

  run --separate-stderr run_example man/raider-hall.1.md "hall start --daemon" 3>&-
  [ ! -e .raider-hall.pid ] || started+=("$(<.raider-hall.pid)")

  [ "$status" = 0 ]
  has "$output" '"response":"It is short."'
  run -1 raider hall status
}
