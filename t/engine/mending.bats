# Requests that a scripted server refuses, and what is changed so that it takes them.
load ../lib/common
load ../lib/engine

# refuses WORDS [STATUS]
refuses() { model_fails "${2:-400}" "$(jq -nc --arg message "$1" '{error: {$message}}')"; }

# tools COUNT: a record with the tools t0, t1 and so on
tools() { jq -nc --argjson count "$1" '{type: "tools", tools: [range($count) | {name: "t\(.)"}]}'; }

# pictures DATA...: a message with these images
pictures() { jq -nc '{type: "message", role: "user", content: "See", images: [$ARGS.positional[] | {media_type: "image/png", data: .}]}' --args "$@"; }

request() { echo "$MODEL/$(($(model_requests) - 1)).json"; }

@test "an optional field that is refused is named, and left out from then on" {
  while IFS='|' read -r options words filter; do
    refuses "$words"
    model_says one
    model_says two
    # shellcheck disable=SC2086
    run -0 engine $options -- "$(tools 1)" "$HI" "$COMPLETE" "$HI"
    check 'map(select(.type == "notice")) | length == 1'
    check "first | $filter" "$(request)"
  done <<'END'
-e openai|Unknown parameter: 'stream_options'.|has("stream_options") | not
-o effort=low|Unrecognized request argument: reasoning_effort|has("reasoning_effort") | not
-o response_size=9|max_completion_tokens: Extra inputs are not permitted|.max_tokens == 9
-e anthropic -m opus|tools.0.custom.eager_input_streaming: Extra inputs|.tools[0] | keys == ["description", "input_schema", "name"]
-e anthropic -m opus|Unexpected value for the anthropic-beta header|.thinking | keys == ["display", "type"]
-e anthropic|cache_control: Extra inputs|.cache_control == null and [.messages[].content[0].cache_control.type] == [null, null, "ephemeral"]
-e responses -m gpt-6-luna|Verify your organization to generate reasoning summaries|.reasoning == {effort: "medium"}
-e groq -m openai/gpt-oss-20b|Request too large on tokens per minute|has("max_completion_tokens") | not
END
}

@test "a change that did not help is taken back" {
  refuses "Bad stream_options"
  refuses "Bad all the same"
  model_says ok
  run -0 engine -- "$HI" "$COMPLETE" "$COMPLETE"
  check 'all(.type != "notice")'
  cmp "$MODEL/0.json" "$MODEL/2.json"
}

@test "a tool that is refused is withdrawn by name, but never the last one" {
  for words in "tools.1.custom.input_schema: invalid" "Invalid schema for function 't1'" \
    "tools[0].function_declarations[1].parameters: invalid"; do
    refuses "$words"
    model_says ok
    run -0 engine -- "$(tools 3)" "$HI"
    check 'any(.text // "" | endswith(": t1"))'
    check 'first.tools | map(.function.name) == ["t0", "t2"]' "$(request)"
  done
  refuses "Invalid 'tools': array too long. Expected an array with maximum length 128, but got length 130."
  model_says ok
  run -0 engine -- "$(tools 130)" "$HI"
  check 'any(.text // "" | endswith(": t128, t129"))'
  for _ in 1 2; do refuses "tools.0.type: unknown"; done
  run -1 engine -- "$(tools 2)" "$HI"
  failed_with "tools.0.type"
}

@test "limit: tools withdrawn from one request" {
  capped
  for _ in {1..18}; do refuses "tools.0: invalid"; done
  run -1 engine -- "$(tools 20)" "$HI"
  [ "$(model_requests)" = 17 ]
}

@test "any legal schema is made fit, and renamed arguments are mapped back" {
  # shellcheck disable=SC2016
  local tool='{"type":"tools","tools":[{"name":"f","parameters":{"$schema":"x","$defs":{"u":{"properties":{"ids[]":{"type":"array"}},"required":["ids[]"]}},
    "oneOf":[{"$ref":"#/$defs/u"},{"properties":{"at":{"type":"array","items":[{"const":1}]}},"required":["at"]}]}}]}'
  model_calls f '{"ids__":[1]}'
  model_says ok
  run -0 engine -- "${tool//$'\n'/}" "$HI" "$COMPLETE" "$(result c1 fine)"
  check 'map(.arguments // empty) == [{"ids[]": [1]}]'
  # shellcheck disable=SC2016
  check 'first.tools[0].function.parameters | del(.["$defs"]) == {type: "object", description: "Give at, or ids[].", properties: {
    ids__: {title: "ids[]", type: "array", items: {}}, at: {type: "array", items: {}, prefixItems: [{enum: [1]}]}}}' "$MODEL/0.json"
  check 'first.messages[1].tool_calls[0].function.arguments | contains("ids__")' "$MODEL/1.json"
}

@test "roles alternate once a chat template demands it" {
  for name in openai anthropic; do
    refuses "Jinja: Conversation roles must alternate user/assistant" 500
    model_says ok
    run -0 engine -e "$name" -- "$HI" "$HI" '{"type":"message","role":"assistant","content":"a"}' \
      '{"type":"tool.call","call":"c1","name":"f"}' "$(result c1 fine)" "$HI"
    check 'first.messages | map(select(tostring | test("tool_") | not).role[:1]) | add == "uauauau"' "$(request)"
  done
}

@test "one oversized image costs no other" {
  for _ in 1 2; do refuses "At least one of the image dimensions exceed max allowed size: 8000 pixels"; done
  model_says ok
  run -0 engine -- "$(pictures QQ== TEFSR0VTVCBPTkU= VEFMTA==)"
  check 'first.messages[0].content[1:] | map(.image_url.url[22:]) == ["QQ==", "TEFSR0VTVCBPTkU="]' "$(request)"
  check 'any(.text // "" | startswith("1 of the images"))'
}

@test "limit: 8 images are left out singly, and then all" {
  for _ in {1..9}; do refuses "At least one of the image dimensions exceed max allowed size"; done
  model_says ok
  run -0 engine -- "$(pictures {A..I}AAA)"
  check 'map([.messages[0].content | .. | .image_url? // empty] | length) == [9, 8, 8, 8, 8, 8, 8, 8, 8, 0]' \
    "$MODEL"/[0-9].json
}

@test "a request that a file makes too large loses that file, and nothing is compacted" {
  refuses "Request exceeds the maximum size" 413
  model_says ok
  run -0 engine -- "$(pictures QQ== "$(printf 'AAAA%.0s' {1..500})")"
  check 'first.messages[0].content[1:] | map(.image_url.url[22:]) == ["QQ=="]' "$(request)"
}
