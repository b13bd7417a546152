# Retries, the fallback, routes and side questions, against a scripted server.
load ../lib/common
load ../lib/engine
load ../lib/schema
load ../lib/tls

BUSY='{"error":{"message":"Busy"}}'

@test "a passing fault is retried with the same request, and nothing of it is kept" {
  model_fails 529 "$BUSY"
  model_turn '{"text":"half","cut_after":400}'
  model_streams '{"error":{"type":"overloaded_error","message":"Overloaded"}}'
  model_streams '{"error":{"code":"tool_use_failed","status_code":400,"message":"A slip"}}'
  model_says whole
  run -0 ask -o retry_delay=0.004
  check 'map(.attempt // empty) == [1, 2, 3, 4] and map(.content // empty) == ["whole"]'
  check 'map(.delay // empty) | .[0] <= 0.004 and .[3] >= 0.024'
  cmp "$MODEL/0.json" "$MODEL/4.json"
  fits_schema engine:output
}

@test "retries are few, and raider shows them on standard error" {
  for _ in 1 2 3 4 5; do model_fails 500 "$BUSY" '{"retry-after-ms":"1"}'; done
  run -1 --separate-stderr raider --json hi
  check 'first | .reason == "engine_error" and (.error | contains("Busy"))'
  [ "$(grep -c Busy <<<"${stderr?}")" -ge 4 ]
  [ "$(model_requests)" = 5 ]
}

@test "an overload is outlasted for 200 times the first delay, unless the retries are counted" {
  for _ in {1..9}; do model_fails 529 "$BUSY"; done
  run -1 ask -o max_retries=1 -o retry_delay=0
  [ "$(model_requests)" = 2 ]
  for _ in {1..9}; do model_fails 529 "$BUSY"; done
  run -1 ask -o retry_delay=0.001
  check 'map(.delay // empty) | add >= 0.195 and add < 0.27'
  failed_with Busy
}

@test "a refusal has a reason of its own, and the fallback is asked" {
  local refusal='{"choices":[{"delta":{"refusal":"No."},"finish_reason":"stop"}]}'
  model_streams "$refusal"
  model_streams "$refusal"
  model_says ok
  run -1 --separate-stderr raider --json hi
  check 'first.reason == "refusal"'
  run -0 ask --fallback openai:other
}

@test "the server's delay is kept, however it is given" {
  model_fails 429 "$BUSY" '{"retry-after-ms":"7","retry-after":"50"}'
  model_fails 429 "$BUSY" '{"retry-after":"0.011"}'
  model_fails 429 "$BUSY" '{"retry-after":"Wed, 21 Oct 2015 07:28:00 GMT"}'
  model_fails 429 '{"error":{"message":"quota, billing","details":[{"violations":[{"quotaId":"PerMinute"}]},{"retryDelay":"0.013s"}]}}'
  model_says ok
  run -0 ask
  check 'map(.delay // empty) == [0.007, 0.011, 0, 0.013]'
}

@test "what no retry can help fails at once" {
  while IFS='|' read -r status body headers words; do
    model_fails "$status" "$body" "$headers"
    run -1 ask
    check 'length == 1'
    failed_with "$words"
  done <<'END'
401|{"error":{"message":"No"}}||set OPENAI_API_KEY
404|{"error":{"message":"No"}}||check the model 'scripted'
402|{"error":{"message":"No"}}||credit
429|{"error":{"message":"No","code":"insufficient_quota"}}||credit
429|{"error":{"message":"No","details":[{"violations":[{"quotaId":"RequestsPerDay"}]}]}}||quota
429|{"error":{"message":"No"}}|{"retry-after":"7200"}|120 minutes
500|{"error":{"message":"No"}}|{"x-should-retry":"false"}|status 500
END
}

@test "the server may order a retry" {
  model_fails 400 "$BUSY" '{"x-should-retry":"true","retry-after":"0"}'
  model_says ok
  run -0 ask
}

@test "silence is retried twice" {
  for _ in 1 2 3; do model_stalls; done
  run -1 ask -o user_agent_timeout=0.05 -o retry_delay=0
  check 'map(.attempt // empty) == [1, 2]'
  failed_with "nothing came"
}

@test "cancel ends the wait before a retry" {
  model_fails 429 "$BUSY" '{"retry-after":"100"}'
  engine_starts
  disown
  printf '%s\n' "$HI" "$COMPLETE" >&7
  eventually grep turn.retry out
  echo '{"type":"cancel"}' >&7
  eventually grep cancelled out
}

@test "the fallback takes over when the retries are spent, and stays" {
  capped
  model_fails 500 "$BUSY"
  model_fails 500 "$BUSY"
  model_says one
  model_says two
  run -0 engine --fallback openai:org/other:free -o max_retries=1 -o retry_delay=0 -o temperature=1 -- "$HI" "$COMPLETE" "$HI"
  check 'any(.text == "falling back to openai:org/other:free")'
  check 'map([.model, .temperature]) == [["scripted", 1], ["org/other:free", null], ["org/other:free", null]]' "$MODEL"/[123].json
}

@test "another engine as the fallback has its own key and options; a bad request gets none" {
  model_fails 402 "$BUSY"
  model_says one
  model_fails 400 "$BUSY"
  local configure='{"type":"configure","fallback_options":{"url":"'$MODEL_URL'"}}'
  ANTHROPIC_API_KEY=second run -0 engine -k first --fallback anthropic -- "$configure" "$HI"
  check 'first | .["x-api-key"] == "second" and (has("authorization") | not)' "$MODEL/1.headers"
  run -1 engine --fallback anthropic -- "$configure" "$HI"
  [ "$(model_requests)" = 3 ]
  run -3 ask --fallback nobody:m
}

@test "reasoning that a provider no longer accepts is dropped" {
  model_fails 400 '{"error":{"message":"The block is bound to a different conversation"}}'
  model_says ok
  run -0 engine -e anthropic -- "$HI" \
    '{"type":"model.turn","engine":"anthropic","model":"scripted","content":"Yes","reasoning":[{"signature":"SEAL"}]}' "$HI"
  has "$(<"$MODEL/0.json")" SEAL
  lacks "$(<"$MODEL/1.json")" SEAL
}

@test "an image that a provider refuses gives way to a note, and the user is told" {
  model_fails 400 '{"error":{"message":"unknown variant image_url"}}'
  model_says ok
  run -0 engine -- '{"type":"message","role":"user","content":"See","images":[{"media_type":"image/png","data":"UE5H"}]}'
  check 'any(.type == "notice")'
  check 'first.messages[0].content | contains("cannot be shown")' "$MODEL/1.json"
}

@test "a line past the limit is refused, and not retried" {
  capped
  model_start
  jq -nc '{raw: {body: ("x" * 17000000)}}' >>"$MODEL/script"
  run -1 ask
  failed_with "larger than 16 MiB"
  check 'length == 1'
}

@test "a proxy is taken from the option or the environment, and NO_PROXY goes round it" {
  for _ in 1 2 3; do model_says ok; done
  run -0 ask -o "proxy=$MODEL_URL"
  http_proxy=$MODEL_URL run -0 ask
  http_proxy=$MODEL_URL NO_PROXY=127.0.0.1 run -0 ask
  check 'map(.path | startswith("http://")) == [true, true, false]' "$MODEL"/[012].headers
  # The server is no tunnel, and so it shows that it was asked for one.
  HTTPS_PROXY=$MODEL_URL run -1 ask -o "url=https${MODEL_URL#http}" -o max_retries=0
  failed_with "CONNECT"
}

@test "a pinned address is used without a proxy, and keyless sends no key" {
  model_start_tls DNS:localhost
  model_says ok
  SSL_CERT_FILE=$TLS/ca.pem run -0 ask -k secret-key -o keyless=true -o address=127.0.0.1 \
    -o "proxy=http${MODEL_URL#https}" -o "url=${MODEL_URL/127.0.0.1/localhost}"
  check 'first | (.host | startswith("localhost")) and (has("authorization") | not)' "$MODEL/0.headers"
}

@test "cost follows the listed prices, the cache and the options; an unknown model has none" {
  local usage='{"choices":[{"delta":{"content":"x"},"finish_reason":"stop"}],"usage":{"prompt_tokens":1000000,"completion_tokens":100000,"prompt_tokens_details":{"cached_tokens":400000}}}'
  for _ in 1 2 3 4; do model_streams "$usage"; done
  run -0 ask -m gpt-4o-mini
  check 'first.cost == 0.18'
  run -0 ask -m gpt-6-luna
  check 'first.cost == 0.203'
  run -0 ask -o input_price=1 -o output_price=10 -o cache_read_price=0
  check 'first.cost == 1.6'
  run -0 ask
  check 'first | .input_tokens == 1000000 and (has("cost") | not)'
}

@test "stats need neither a key nor a request" {
  run -0 engine -e anthropic -- '{"type":"system","content":"12345678"}' '{"type":"stats"}'
  check 'first | .model == "claude-haiku-5-5" and .effort == "medium" and .priced and .images and .pdfs
    and .context == {used: 2, window: 1000000, system: 2, tools: 0, messages: 0}'
  fits_schema engine:output
  run -0 engine -e groq -m new -o context_size=500 -o images=false -- '{"type":"stats"}'
  check 'first | [.priced, .images, .context.window] == [false, false, 500]'
}

@test "every default model but Ollama's has a price and a window" {
  local name
  for name in anthropic openai deepseek groq mistral gemini minimax cerebras; do
    run -0 engine -e "$name" -- '{"type":"stats"}'
    check 'first | .priced and .context.window > 0'
  done
}

@test "a side question leaves the history alone, and may go to another model" {
  model_says aside
  model_fails 400 "$BUSY"
  model_says ok
  run -0 engine -- '{"type":"system","content":"s"}' "$HI" \
    '{"type":"ask","id":1,"content":"What?","model":"small","purpose":"web_fetch"}' '{"type":"ask","id":2,"content":"And?"}'
  check '.[0].purpose == "web_fetch" and .[0].model == "small" and .[1] == {type: "answer", id: 1, content: "aside"}
    and .[2].id == 2 and (.[2].error | contains("Busy"))'
  check 'map(.messages | map(.content)) == [["What?"], ["s", "hi"]]' "$MODEL"/[02].json
  fits_schema engine:output
}
