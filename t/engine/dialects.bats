# Every engine against a scripted server that refuses what the real provider refuses.
load ../lib/common
load ../lib/engine
load ../lib/schema

TOOLS='{"type":"tools","tools":[{"name":"7zip","parameters":{"$schema":"x"}}]}'
PICTURE='{"type":"message","role":"user","content":"See","images":[{"media_type":"image/png","data":"UE5H"},{"media_type":"application/pdf","data":"UERG"}]}'

# strict ENGINE [OPTION]... -- RECORD...
strict() { engine -e "$1" -m m -k test-key -o "url=$STRICT/$1" -o max_retries=0 "${@:2}"; }

last_request() { find "$TMP/strict" -name "$1.*" | sort | tail -1; }

# sent ENGINE FILTER [OPTION]...: with these options, the filter is true for the request
sent() {
  run -0 strict "$1" "${@:3}" -- '{"type":"system","content":"s"}' "$TOOLS" "$HI"
  check "first | $2" "$(last_request "$1")"
}

@test "replies of every kind decode, whole and split at random bytes" {
  run -0 /usr/bin/python3 -BSE "$REPO/t/lib/reply_cases.py" "$REPO/t/cases/replies.txt"
}

@test "recorded replies decode, whole and split at random bytes" {
  [ -d "$REPO/../shared/wire" ] || skip "no recordings in $REPO/../shared/wire"
  run -0 /usr/bin/python3 -BSE "$REPO/t/lib/reply_cases.py" "$REPO/../shared/wire"
}

@test "each engine gets through three rounds with parallel calls, signatures and an image" {
  strict_start
  for name in "${ENGINES[@]}"; do
    run -0 strict_run "$name" -o response_size=500
    check 'last.response == "done" and (map(select(.type == "tool.result")) | length) == 3
      and all(.type != "turn.retry")'
    has "$(<"$(last_request "$name")")" "the note"
    has "$(<"$(last_request "$name")")" "$([ "$name" = aki ] && echo "cannot be shown" || echo iVBORw0KGgo)"
  done
}

@test "a journal goes on with its own engine and with any other" {
  strict_start
  for author in anthropic groq gemini responses deepseek openrouter; do
    strict_run "$author" >"$author.jsonl"
    for name in "${ENGINES[@]}"; do
      run -0 strict "$name" -- "$TOOLS" "$(<"$author.jsonl")" "$HI"
      has "$output" '"content":"done"'
      lacks "$output" turn.retry
    done
  done
}

@test "the server does refuse a lost signature" {
  strict_start
  for name in anthropic gemini responses perplexity-agent deepseek openrouter; do
    strict_run "$name" | sed 's|SIG/[a-z-]*/0|changed|g' >journal
    run -1 strict "$name" -- "$TOOLS" "$(<journal)" "$HI"
    failed_with Refusal
  done
}

@test "a call that was never answered, and a made-up name, fail no later request" {
  strict_start
  for name in "${ENGINES[@]}"; do
    run -0 strict "$name" -- "$TOOLS" "$HI" '{"type":"tool.call","call":"c1","name":"a<|b"}' "$HI"
    has "$(<"$(last_request "$name")")" a__b
  done
}

@test "each engine lists its models, through all pages" {
  strict_start
  for name in "${ENGINES[@]}"; do
    run -0 strict "$name" -- '{"type":"models"}'
    check 'map(.models) == [["a", "b"]]'
  done
  fits_schema engine:output
  run -0 engine -e openai -o "url=$STRICT/openai/none" -- '{"type":"models"}'
  check 'first.error | contains("404")'
}

@test "a user's image and PDF go to a model that takes them, else a note does" {
  strict_start
  for name in anthropic openai responses gemini; do
    run -0 strict "$name" -- "$PICTURE"
    check 'tostring | contains("UE5H") and contains("UERG")' "$(last_request "$name")"
  done
  run -0 strict ollama -- "$PICTURE"
  check 'first.messages[0] | .images == ["UE5H"] and (.content | contains("application/pdf"))' "$(last_request ollama)"
  run -0 strict groq -m openai/gpt-oss-20b -- "$PICTURE"
  check 'first.messages[0].content | startswith("See\n") and contains("image/png")' "$(last_request groq)"
}

@test "no option is sent unless it is set" {
  strict_start
  sent openai 'keys == ["messages", "model", "stream", "stream_options", "tools"]'
  sent mistral 'keys == ["messages", "model", "prompt_cache_key", "stream", "tools"]'
  sent anthropic 'keys == ["cache_control", "max_tokens", "messages", "model", "stream", "system", "tools"]'
  sent gemini '.generationConfig == {}'
  sent ollama '.options == {num_ctx: 32768}'
}

@test "options reach each dialect under its own names" {
  strict_start
  local all=(-o temperature=0 -o response_size=99 -o reasoning_effort=low -o parallel_tool_use=false
    -o 'response_format={"type":"json_schema","json_schema":{"name":"n","schema":{"type":"object"}}}' -o prompt_cache_key=k)
  sent openai '[.temperature, .max_completion_tokens, .reasoning_effort, .parallel_tool_calls, .response_format.type, .prompt_cache_key]
    == [0, 99, "low", false, "json_schema", "k"]' "${all[@]}"
  sent responses '[.max_output_tokens, .reasoning.effort, .text.format]
    == [99, "low", {type: "json_schema", name: "n", schema: {type: "object"}}]' "${all[@]}"
  sent anthropic '[.output_config.effort, .output_config.format.schema.type, .tool_choice.disable_parallel_tool_use, .thinking.budget_tokens, .inference_geo]
    == ["low", "object", true, 2000, "us"]' "${all[@]}" -o thinking_budget=2000 -o inference_geo=us
  sent gemini '.generationConfig | [.maxOutputTokens, .thinkingConfig, .responseJsonSchema.type]
    == [99, {thinkingBudget: 0}, "object"]' "${all[@]}" -o thinking_budget=0
  sent ollama '[.options, .keep_alive, .format] == [{num_ctx: 9000, seed: 1}, "5m", "json"]' \
    -o context_size=9000 -o seed=1 -o keep_alive=5m -o json_format=yes
  sent aki '[.max_gen_tokens, .temperature] == [99, 0]' "${all[@]}"
}

@test "Claude is asked to cache, also through OpenRouter, unless that is turned off" {
  strict_start
  sent anthropic '[.cache_control, .system[0].cache_control] | all(. == {type: "ephemeral", ttl: "1h"})' -o prompt_cache_ttl=1h
  sent anthropic 'tostring | contains("cache_control") | not' -o prompt_cache=false
  sent openrouter '.cache_control.type == "ephemeral"' -m anthropic/claude-haiku-4.5
  sent openrouter 'has("cache_control") | not'
}

@test "OpenAI's newer models get tools without reasoning" {
  strict_start
  sent openai '.reasoning_effort == "none"' -m gpt-6-luna
  sent openai 'has("reasoning_effort") | not' -m gpt-5.5
  sent openai 'has("reasoning_effort") | not' -m gpt-6.2-sol
}

@test "an effort becomes the nearest thing that the model takes" {
  model_start
  while read -r name id effort filter; do
    model_fails 400 '{"error":"No"}'
    ask -e "$name" -m "$id" -o "effort=${effort#-}" >/dev/null || true
    check "first | $filter" "$MODEL/$(($(model_requests) - 1)).json"
  done <<'END'
anthropic claude-opus-4-8 - [.thinking, .output_config] == [{type: "adaptive", display: "summarized"}, {effort: "medium"}]
anthropic opus off [.model, .output_config.effort, .thinking.block_binding.prefix_mismatch_behavior] == ["claude-opus-5-6", "low", "drop_block"]
anthropic haiku off [.thinking, .output_config] == [{type: "disabled"}, null]
anthropic claude-haiku-4-5 max [.thinking, .output_config] == [{type: "enabled", budget_tokens: 16384}, null]
anthropic unlisted - has("thinking") | not
responses gpt-5.5-2026-04-23 max .reasoning == {effort: "xhigh", summary: "auto"}
responses gpt-6-luna off .reasoning == {effort: "none"}
responses gpt-6.2-sol none .reasoning.effort == "low"
responses gpt-4o-mini high has("reasoning") | not
gemini gemini-2.5-flash off .generationConfig.thinkingConfig == {thinkingBudget: 0}
gemini gemini-2.5-pro off .generationConfig.thinkingConfig.thinkingBudget == 2048
gemini gemini-4-argon max .generationConfig.thinkingConfig == {thinkingLevel: "HIGH", includeThoughts: true}
mistral mistral-small-latest low .reasoning_effort == "high"
deepseek deepseek-flash off .thinking.type == "disabled"
deepseek deepseek-v4-pro - .reasoning_effort == "high"
groq openai/gpt-oss-120b off [.reasoning_effort, .max_completion_tokens] == ["low", 26214]
openrouter anthropic/claude-opus-5.5 max .reasoning == {effort: "max"}
openai unlisted max .reasoning_effort == "high"
openai gpt-oss-120b - has("reasoning_effort") | not
END
  strict_start
  sent ollama '.think == false' -o effort=off
  sent ollama '.think == "high"' -m gpt-oss -o effort=max
}

@test "a budget becomes a level where a model refuses it, and --effort goes before the setting" {
  for _ in 1 2 3; do model_says ok; done
  run -0 ask -e anthropic -m claude-opus-4-8 -o thinking_budget=20000
  check 'first | [.thinking.type, .output_config.effort] == ["adaptive", "xhigh"]' "$MODEL/0.json"
  echo 'effort: off' >.raider.yml
  run -0 raider hi
  run -0 raider --effort high hi
  check 'map(.reasoning_effort) == ["none", "high"]' "$MODEL"/[12].json
  run -2 raider --effort hard hi
  has "$output" "off, low, medium, high, max"
}

@test "a cache key lasts as long as the conversation, wherever the provider has one" {
  strict_start
  sent responses '.prompt_cache_key | startswith("raider-")' -m gpt-6-luna
  sent responses 'has("prompt_cache_key") | not' -m gpt-6-luna -o prompt_cache=false
  sent openrouter '.session_id | startswith("raider-")'
  strict_run cerebras >/dev/null
  strict_run cerebras --continue --history full >/dev/null
  check 'length == 4 and (map(.prompt_cache_key | strings) | unique | length) == 1' "$TMP"/strict/cerebras.*
}

@test "the image of a failed call follows the results" {
  strict_start
  run -0 strict anthropic -- "$TOOLS" "$HI" '{"type":"tool.call","call":"c1","name":"f"}' \
    '{"type":"tool.result","call":"c1","status":"failed","content":"No","images":[{"media_type":"image/png","data":"UE5H"}]}'
  check 'first.messages[2].content | .[0].is_error and last.source.data == "UE5H"' "$(last_request anthropic)"
}

@test "Mistral's url may have its /v1, and an engine without a default model says so" {
  strict_start
  run -0 strict mistral -o "url=$STRICT/mistral/v1/" -- "$HI"
  run -1 ask -e openrouter -o "url=$STRICT/openrouter"
  failed_with "name one with -m"
}
