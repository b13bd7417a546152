# Ways in: the SDKs' variables, headers, key commands, and what a server says of its models.
load ../lib/common
load ../lib/engine
load ../lib/schema
load ../lib/tls
load ../lib/web

# Whatever is not meant for loopback ends at our own server.
gateway() {
  model_start
  unset RAIDER_ENGINE RAIDER_MODEL RAIDER_URL
  export https_proxy=$MODEL_URL
}

home_config() {
  mkdir -p ~/.raider
  printf '%s\n' "$@" >~/.raider/config.yml
}

@test "a gateway's variable gets the key and the prompt, also as the fallback's" {
  gateway
  for _ in 1 2 3 4; do model_says ok; done
  ANTHROPIC_API_KEY=key-one ANTHROPIC_BASE_URL=$MODEL_URL run -0 raider hi
  OPENAI_API_KEY=key-two OPENAI_BASE_URL=$MODEL_URL/v1 run -0 raider -m m hi
  OPENAI_API_KEY=key-three OPENAI_BASE_URL=$MODEL_URL/v1 run -0 raider -e responses -m m hi
  GOOGLE_API_KEY=key-four GOOGLE_GEMINI_BASE_URL=$MODEL_URL run -0 raider hi
  model_fails 402 '{}'
  model_says ok
  ANTHROPIC_API_KEY=key-five ANTHROPIC_BASE_URL=$MODEL_URL run -0 raider -e groq -o "url=$MODEL_URL" \
    -o 'headers={"x-first":"only"}' --fallback anthropic hi
  check 'map([.path[:12], .["x-api-key"] // .authorization // .["x-goog-api-key"], .["x-first"]]) == [
    ["/v1/messages", "key-one", null], ["/v1/chat/com", "Bearer key-two", null], ["/v1/response", "Bearer key-three", null],
    ["/v1beta/mode", "key-four", null], ["/chat/comple", null, "only"], ["/v1/messages", "key-five", null]]' "$MODEL"/[0-5].headers
}

@test "any one variable selects its engine" {
  while read -r variable name; do
    run -0 --separate-stderr env "$variable=some-value" raider config explain --json
    check "first.engine.name == \"$name\""
  done <<'END'
OPENROUTER_API_KEY openrouter
CEREBRAS_API_KEY cerebras
MINIMAX_API_KEY minimax
AZURE_OPENAI_API_KEY azure
AWS_BEARER_TOKEN_BEDROCK bedrock
GOOGLE_API_KEY gemini
OLLAMA_HOST ollama
END
  for host in 0.0.0.0 :11434 127.0.0.1:11434 http://0.0.0.0:11434; do
    OLLAMA_HOST=$host run -0 raider config explain
    has "$output" "url = http://127.0.0.1:11434"
  done
}

@test "Claude Code's gateway settings work: its token and headers go there, and to no tool" {
  gateway
  mkdir ~/.claude
  touch CLAUDE.md
  echo '{"env":{"ANTHROPIC_BASE_URL":"'"$MODEL_URL"'","ANTHROPIC_AUTH_TOKEN":"gateway-token-1"}}' >~/.claude/settings.json
  echo gateway-token-1 header-secret-1 >leak
  model_calls bash '{"command":"env; cat leak"}'
  model_says ok
  ANTHROPIC_API_KEY=vendor-key ANTHROPIC_CUSTOM_HEADERS=$'X-Gate-Key: header-secret-1\nanthropic-beta: mine' \
    run -0 raider --allow Bash hi
  check 'first | [.authorization, .["x-api-key"], .["x-gate-key"], .["anthropic-beta"][:13]]
    == ["Bearer gateway-token-1", null, "header-secret-1", "mine,thinking"]' "$MODEL/0.headers"
  check 'tostring | contains("[redacted key] [redacted key]") and (test("token-1|secret-1") | not)' "$MODEL/1.json"
}

@test "headers replace ours, extra_body is merged, and a wrong one is named" {
  model_says ok
  run -0 ask -k some-key -o 'headers={"authorization":"Basic abc","x-n":1}' \
    -o 'extra_body={"stream_options":{"more":1,"include_usage":null},"top_k":5}'
  check 'first | [.authorization, .["x-n"]] == ["Basic abc", "1"]' "$MODEL/0.headers"
  check 'first | [.stream_options, .top_k] == [{more: 1}, 5]' "$MODEL/0.json"
  while IFS='|' read -r option words; do
    run -1 ask -o "$option"
    failed_with "$words"
  done <<'END'
headers=x-a: b|must be a mapping
headers={"x: a":"b"}|no header can have
headers={"x":"a\r\nb: c"}|line break
extra_body={"messages":[]}|cannot set 'messages'
END
  [ "$(model_requests)" = 1 ]
}

@test "a key command runs once, and again after a 401; its keys are redacted" {
  home_config 'api_key_command: echo >>runs; echo "fetched-key-$(wc -l <runs)"'
  echo fetched-key-1 fetched-key-2 >leak
  model_fails 401 '{}'
  model_calls read_file '{"path":"leak"}'
  model_says ok
  run -0 raider --events hi
  check 'map(.authorization[-5:]) == ["key-1", "key-2", "key-2"]' "$MODEL"/[012].headers
  lacks "$output$(cat "$MODEL/2.json" .raider/sessions/*.jsonl)" fetched-key
  run -0 raider config explain
  lacks "$output" fetched-key
  model_says ok
  run -0 raider -k named-key hi
  check 'first.authorization == "Bearer named-key"' "$MODEL/3.headers"
  run -1 ask -o 'api_key_command=echo expired >&2; exit 4'
  failed_with "status 4: expired"
}

@test "Claude Code's apiKeyHelper gives Anthropic's key, and no other engine's" {
  mkdir ~/.claude
  touch CLAUDE.md
  echo '{"apiKeyHelper":"echo helper-key"}' >~/.claude/settings.json
  for _ in 1 2 3; do model_says ok; done
  run -0 raider -e anthropic hi
  ANTHROPIC_API_KEY=own-key run -0 raider -e anthropic hi
  run -0 raider hi
  check 'map(.["x-api-key"] // .authorization) == ["helper-key", "own-key", null]' "$MODEL"/[012].headers
}

@test "a project's ways in need trust, and its key command again when the script changes" {
  printf '%s\n' 'api_key_command: sh key.sh' 'headers: {x-team: blue}' 'extra_body: {top_k: 5}' >.raider.yml
  echo 'echo project-key' >key.sh
  for _ in 1 2 3; do model_says ok; done
  run -0 raider hi
  run -0 raider trust
  run -0 raider hi
  echo 'echo other-key' >key.sh
  run -0 raider hi
  check 'map([.authorization, .["x-team"]]) == [[null, null], ["Bearer project-key", "blue"], [null, "blue"]]' "$MODEL"/[012].headers
  check 'map(.top_k) == [null, 5, 5]' "$MODEL"/[012].json
}

@test "the authorities of every usual variable count" {
  model_start_tls
  for variable in CURL_CA_BUNDLE REQUESTS_CA_BUNDLE NODE_EXTRA_CA_CERTS; do
    model_says ok
    run -0 env CURL_CA_BUNDLE=gone.pem "$variable=$TLS/ca.pem" raider-engine <<<"$HI"
  done
}

@test "a cloud's engine names what it lacks" {
  for row in azure:url bedrock:region vertex:region; do
    run -0 engine -e "${row%:*}" -- '{"type":"stats"}'
    has "$output" "needs a ${row#*:}"
  done
  run -0 engine -e bedrock -o region=x.example/ -- '{"type":"stats"}'
  has "$output" "takes only lower-case letters"
}

@test "raider models lists our own data when there is no key to ask with" {
  gateway
  run -0 --separate-stderr raider models
  [[ $output =~ \*\ claude-haiku-5-5\ +1000000\ +0.1\ +0.5\ +off\ low ]]
  has "${stderr?}" "no API key"
  run -0 --separate-stderr raider models -e deepseek --json
  check 'first.models[0] == {id: "deepseek-flash", window: 1000000, input_price: 0.3, output_price: 1.2, efforts: ["off", "low", "high", "max"]}'
  run -1 raider models -e openrouter
}

# lists PATH JSON: a server at $SITE that gives this document
lists() { serve "$1" application/json <<<"$2"; }

# window_is NUMBER OPTION...
window_is() {
  run -0 engine -o "url=$SITE" "${@:2}" -- '{"type":"stats","ask_server":true}'
  check "first.context.window == $1"
}

@test "a model that our data lacks gets its window from the server" {
  web_start
  lists /models '{"data":[{"id":"a/b","context_length":1001,"pricing":{"prompt":"0.0000003","completion":"0.000002"}},{"id":"v","max_model_len":1002}]}'
  window_is 1001 -e openrouter -m a/b
  window_is 1002 -e openai -m v
  window_is 128000 -e openai -m other
  window_is 7 -e openai -m v -o context_size=7
  run -0 raider models -e openrouter -o "url=$SITE"
  [[ $output =~ a/b\ +1001\ +0.3\ +2 ]]
  lists /v1/models '{"data":[{"id":"new","max_input_tokens":1003}]}'
  window_is 1003 -e anthropic -m new
  lists /api/tags '{"models":[{"name":"only"}]}'
  lists /api/show '{"model_info":{"general.architecture":"x","x.context_length":8192}}'
  window_is 8192 -e ollama
  check 'first.model == "only"'
  fits_schema engine:output
  lists /api/show '{"parameters":"stop \"x\"\nnum_ctx      65536"}'
  window_is 65536 -e ollama
  lists /v1/models '{"data":[{"id":"m.gguf","owned_by":"llamacpp","meta":{"n_ctx_train":99999}}]}'
  lists /props '{"default_generation_settings":{"n_ctx":1004}}'
  window_is 1004 -e openai -o "url=$SITE/v1"
}

@test "a local server with one model needs no -m" {
  model_says ok
  RAIDER_MODEL='' run -0 raider --events hi
  check 'first.model == "mock"'
  check 'first.model == "mock"' "$MODEL/0.json"
}

@test "limit: keep-alives alone hold a request for three timeouts" {
  capped
  model_turn "$(jq -nc '{raw: {body: (": wait\n\ndata: {\"type\":\"ping\"}\n\n" * 5000), splits: [range(1; 5000) / 5000]}}')"
  run -1 ask -o user_agent_timeout=0.3 -o max_retries=0
  failed_with "nothing but keep-alives for 0.9 s"
}

@test "limit: what a key command prints" {
  model_says ok
  run -0 ask -o "api_key_command=head -c 65536 /dev/zero | tr '\0' k"
  run -1 ask -o "api_key_command=head -c 65537 /dev/zero | tr '\0' k"
  failed_with "the api_key_command printed too much"
}
