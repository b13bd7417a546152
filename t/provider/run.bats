# raider --provider, on a TLS server of our own with a scripted model.
load ../lib/common
load ../lib/manifest
load ../lib/schema

setup() {
  common_setup
  provider_start
  export OPENAI_API_KEY=foreign-key-of-the-environment
  mkdir "$HOME/.raider"
  printf 'api_key: foreign-key-of-the-file\nmodel: other\nurl: %s/other\ntemperature: 0.5\n' "$SITE" \
    >"$HOME/.raider/config.yml"
}

on_host() { raider --provider "$HOST" --allow-internal "$@" hi; }

# fails EXIT STATUS TEXT [OPTION...]: with its document, and before any model request.
fails() {
  run "-$1" --separate-stderr on_host --json "${@:4}"
  check ".[0] | .status == \"$2\" and .reason == \"provider\" and .provider == \"$HOST\" and .version == 1"
  has "$stderr" "$3"
  check 'all(.method == "GET")' "$REQUESTS"
}

@test "a run uses the manifest's model and URL, the key of -k and the other options" {
  run -0 --separate-stderr on_host -k named-key-123
  [ "$output" = 'scripted answer' ]
  check '.[1] | .path == "/v1/chat/completions" and .headers.authorization == "Bearer named-key-123"
    and (.body | fromjson | .model == "m1" and .temperature == 0.5)' "$REQUESTS"
  run -1 grep -e foreign-key -e '"GET".*named-key' "$REQUESTS"
}

@test "no other key stands in for a missing one" {
  fails 2 failed 'needs a key'
}

@test "a failure is a record under --events and --rpc, too" {
  for flag in --events --rpc; do
    run -2 --separate-stderr raider --provider "$HOST" --allow-internal "$flag" <<<hi
    check 'length == 1 and (.[0] | .type == "run.finished" and .reason == "provider" and (.error | test("needs a key")))'
    fits_schema events
  done
  run -1 --separate-stderr raider --provider "$HOST" --events hi
  check '.[0].status == "refused"'
  fits_schema events

  run -2 raider --provider "$HOST" --allow-internal -i <<<hi
  [ "$(grep -c "needs a key" <<<"$output")" = 1 ]
}

@test "an endpoint without auth gets no key, not even that of -k" {
  publish 'del(.endpoints[0].auth_ref)'
  run -0 on_host
  run -0 on_host -k named-key-123
  run -1 grep -i -e authorization -e foreign-key -e named-key "$REQUESTS"
}

@test "each dialect runs on its engine, with the key" {
  local pair
  for pair in responses=/responses perplexity-agent=/v1/agent anthropic=/v1/messages \
    anthropic-compat=/v1/messages gemini=/models/m1 ollama=/api/chat aki=/api/call/m1; do
    publish ".endpoints[0] += {dialect: \"${pair%=*}\", base_url: \$site}"
    : >"$REQUESTS"
    run -1 on_host -o api_key=named-key-123 # the server has no such path
    check "any(.method == \"POST\" and (.path | contains(\"${pair#*=}\")) and (tojson | contains(\"named-key-123\")))" "$REQUESTS"
    run -1 grep foreign-key "$REQUESTS"
  done
}

@test "the engine goes to the checked address under the host's name, past a proxy, and is not redirected" {
  local proxy=$PORT untouched=$REQUESTS
  provider_start DNS:localhost
  SITE=https://localhost:$PORT HOST=localhost:$PORT
  publish .
  export https_proxy=http://127.0.0.1:$proxy
  run -0 on_host -k named-key-123 -o "proxy=$https_proxy"
  redirect /v1/chat/completions /moved
  run -1 on_host -k named-key-123
  check 'all(.path != "/moved")' "$REQUESTS"
  [ ! -s "$untouched" ]
}

@test "a fallback stays on the provider" {
  fails 2 failed 'cannot leave the provider' -k named-key-123 --fallback anthropic:other
  serve /v1/chat/completions application/json '"status":503' <<<'{}'
  run -1 on_host -k named-key-123 -o max_retries=0 --fallback openai:m2
  check '.[-1] | (.body | fromjson).model == "m2" and .headers.authorization == "Bearer named-key-123"' "$REQUESTS"
}

@test "the REPL runs on the provider with its key, also after a reload" {
  run -0 raider -i --provider "$HOST" --allow-internal -k named-key-123 <<<$'hi\n/reload\nagain'
  check 'map(.headers.authorization // empty) == ["Bearer named-key-123", "Bearer named-key-123"]' "$REQUESTS"
}

@test "a subagent runs on the provider with its key" {
  jq -nc '{choices: [{index: 0, finish_reason: "tool_calls", delta: {tool_calls: [{index: 0, id: "a",
    function: {name: "agent", arguments: ({description: "d", prompt: "the subtask"} | tojson)}}]}}]}' |
    sed 's/.*/data: &\n\ndata: [DONE]\n/' | serve /v1/chat/completions text/event-stream
  run -1 on_host -k named-key-123 --max-iterations 1
  check 'map(select(.method == "POST")) | all(.headers.authorization == "Bearer named-key-123")
    and any(.body | fromjson | .messages[-1].content | endswith("the subtask"))' "$REQUESTS"
}

@test "the model must be one of the manifest's, and is never guessed" {
  publish '.models += [{id: "m2", endpoint_ref: "main"}]'
  fails 2 failed 'm1, m2' -k key
  fails 2 failed "does not list the model 'm3'" -k key -m m3
  publish '.models = []'
  fails 1 failed 'no models' -k key
}

@test "a model without tools_native is a warning" {
  publish '.models += [{id: "m2", endpoint_ref: "main"}]'
  run -0 --separate-stderr on_host -k key -o model=m2
  has "$stderr" tools_native
}

@test "of several endpoints the usable one is taken, or the one that is named" {
  local two='.endpoints = [.endpoints[0] | .id = "b" | .base_url += "/b"] + .endpoints | .models = [.models[0] | .endpoint_ref = "b"] + .models'
  publish "$two"
  fails 1 failed 'several endpoints: b, main' -k key
  fails 2 failed "not on the endpoint 'c'" -k key --provider-endpoint c
  run -0 on_host -k key --provider-endpoint main
  publish "$two"' | .endpoints[0].dialect = "novel"'
  run -0 on_host -k key
}

@test "an endpoint on http or another origin is refused; an unknown dialect or auth fails" {
  publish ".endpoints[0].base_url = \"http://$HOST/v1\""
  fails 1 refused 'not https' -k key
  publish ".endpoints[0].base_url = \"https://localhost:$PORT/v1\""
  fails 1 refused origin -k key
  publish '.endpoints[0].dialect = "lmstudio"'
  fails 1 failed 'no tool calls' -k key
  publish '.endpoints[0].dialect = "novel"'
  fails 1 failed unknown -k key
  publish '.auth[0].type = "oauth"'
  fails 1 failed oauth -k key
}

@test "a refused address or a contradicting option sends nothing" {
  run -1 --separate-stderr raider --provider "$HOST" -k key --json hi
  check '.[0].status == "refused"'
  run -2 on_host -e openai
  run -2 on_host -o engine=openai
  run -2 on_host -o "url=$SITE"
  run -2 raider --provider "$HOST" config explain
  run -2 raider --provider "http://$HOST" hi
  [ ! -s "$REQUESTS" ]
}

@test "an alias takes its key from its variable, or from -k" {
  accept acme
  run -2 raider --provider acme hi
  has "$output" 'set ACME_API_KEY'
  export ACME_API_KEY=acme-secret
  run -2 raider --provider acme --allow-internal hi
  run -0 raider --provider acme hi
  run -0 raider --provider acme -k named-key-123 hi
  check 'map(.headers.authorization // empty) == ["Bearer acme-secret", "Bearer named-key-123"]' "$REQUESTS"
  publish '.issuer += "/new"'
  run -1 --separate-stderr raider --provider acme --json hi
  check '.[0].status == "refused"'
}

@test "no tool sees an alias's variable, whatever its name and whichever provider runs" {
  accept acme ACME_TOKEN
  model_calls bash '{"command":"echo ${#ACME_TOKEN}"}'
  model_says finished
  ACME_TOKEN=acme-secret run -0 raider --permission-mode bypassPermissions go
  [ "$(model_heard 1 | head -1)" = 0 ]
}
