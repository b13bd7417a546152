# Long conversations: compaction ahead of the window, after an overflow, and on request.
load ../lib/common
load ../lib/engine
load ../lib/schema

TASK='{"type":"message","role":"user","content":"THE TASK"}'

# rounds COUNT SIZE: that many calls, each with a result of SIZE bytes that starts with its number
rounds() {
  jq -nc --argjson count "$1" --argjson size "$2" 'range(1; $count + 1) |
    {type: "tool.call", call: "c\(.)", name: "read"},
    {type: "tool.result", call: "c\(.)", status: "succeeded", content: ("round-\(.) " + "x" * $size)}'
}

model_overflows() { model_fails 400 '{"error":{"message":"prompt is too long: 9 tokens > 8 maximum"}}'; }

# is_sound N: request N has the task, and each call directly before its result
is_sound() {
  check 'first.messages | any(.content == "THE TASK") and
    map(.tool_calls[]?.id) == map(.tool_call_id // empty)' "$MODEL/$1.json"
}

size() { wc -c <"$MODEL/$1.json"; }

@test "ahead of the window, old rounds give way to a summary; the task and the newest stay" {
  model_says "THE SUMMARY"
  model_says ok
  model_says again
  run -0 engine -o context_size=10000 -- "$TASK" "$(rounds 30 2000)"
  check 'map(.purpose // .trigger // empty) == ["compaction", "window", "chat"]'
  fits_schema engine:output
  [ "$(size 0)" -lt 24000 ]
  has "$(<"$MODEL/0.json")" "round-1 "
  is_sound 1
  check 'first.messages | (.[1].content | endswith("THE SUMMARY")) and (last.content | startswith("round-30 "))' "$MODEL/1.json"
  [ "$(size 1)" -lt 10000 ]
  # The record alone rebuilds the same request.
  run -0 engine -- "$(grep history.compacted <<<"$output")"
  cmp "$MODEL/1.json" "$MODEL/2.json"
}

@test "the provider's own count sets it off" {
  model_turn '{"calls":[{"name":"read","arguments":{}}],"input_tokens":9000}'
  model_says "THE SUMMARY"
  model_turn '{"calls":[{"name":"read","arguments":{}}],"input_tokens":8900}'
  model_says ok
  run -0 engine -o context_size=10000 -- "$TASK" "$(rounds 3 100)" "$COMPLETE" "$(result c1 new)" "$COMPLETE" "$(result c2 newer)"
  check 'map(.trigger // empty) == ["window"] and .[-2].content == "ok"'
}

@test "each provider's overflow leads to a compaction" {
  while IFS='|' read -r status words; do
    model_fails "$status" "$words"
    model_says "THE SUMMARY"
    model_says ok
    run -0 engine -- "$TASK" "$(rounds 6 2000)"
    check 'map(.trigger // empty) == ["overflow"] and all(.type != "turn.retry")'
  done <<'END'
400|{"error":{"message":"Too much","code":"context_length_exceeded"}}
400|{"message":"This model's maximum context length is 9 tokens"}
400|{"error":{"message":"Please reduce the length of the messages"}}
400|{"error":{"message":"The input token count (9) exceeds the maximum"}}
200|{"base_resp":{"status_code":2013,"status_msg":"context window exceeds limit"}}
413|
400|{"error":"The number of tokens to keep from the initial prompt is greater than the context length"}
400|{"error":"The input (9000 tokens) is longer than the model's context length (8192 tokens)."}
400|{"message":"Input is too long for requested model."}
400|{"error":"litellm: Context Window exceeded for given call"}
400|{"error":"Your request exceeded model token limit: 8192"}
400|{"error":"Range of input length should be [1, 8192]"}
400|{"error":"Input length 9000 exceeds the maximum allowed input length of 8192 tokens"}
400|{"error":"prompt token count of 9000 exceeds the limit of 8192"}
400|{"error":"Prompt exceeds max length"}
500|{"error":"Prompt has 9,000 tokens, but the configured context size is 8,192 tokens"}
429|{"error":"Request too large for m on tokens per min (TPM): Limit 8000, Requested 9000."}
END
  is_sound 2
  model_fails 400 ""
  model_says "THE SUMMARY"
  model_says ok
  run -0 engine -e cerebras -- "$TASK" "$(rounds 6 2000)"
}

@test "what only sounds like an overflow leads to no compaction" {
  while IFS='|' read -r status words; do
    model_fails "$status" "$words"
    run -1 engine -o max_retries=0 -- "$TASK" "$(rounds 6 2000)"
    check 'map(.reason) == ["engine_error"]'
  done <<'END'
400|
500|{"error":"context deadline exceeded"}
400|{"error":"max_tokens is too large: 90000. This model supports at most 16384 completion tokens"}
400|{"error":"Invalid 'input[3].call_id': string too long. Expected a maximum length of 64"}
429|{"error":"Rate limit exceeded: 9000 of 8000 tokens"}
422|{"detail":"Input should be greater than 0"}
END
}

@test "an overflow's numbers give the window, and so does a reply that a full window cut" {
  model_fails 400 '{"error":"The maximum context length is 2500 tokens. You requested 3600 (3100 + 500)"}'
  model_says "THE SUMMARY"
  model_says ok
  run -0 engine -- "$TASK" "$(rounds 6 2000)"
  check 'last.context.window == 2500'
  model_streams '{"choices":[{"delta":{"content":"I"},"finish_reason":"length"}],"usage":{"prompt_tokens":4095,"completion_tokens":1}}'
  model_says "THE SUMMARY"
  model_says ok
  run -0 engine -- "$TASK" "$(rounds 6 2000)"
  check '.[-2].content == "ok" and last.context.window == 4096'
}

@test "a compaction keeps the pinned text, and none of Claude's bound thinking" {
  model_says "THE SUMMARY"
  model_says ok
  run -0 engine -e anthropic -m claude-opus-5-6 -o context_size=10000 -- '{"type":"pinned","content":"THE RULES"}' "$TASK" "$(rounds 30 2000)" \
    '{"type":"model.turn","engine":"anthropic","model":"claude-opus-5-6","calls":[{"call":"x"}],"reasoning":[{"signature":"SEAL"}]}' \
    '{"type":"tool.call","call":"x","name":"read"}' "$(result x newest)"
  check 'tostring | contains("THE RULES") and contains("newest") and (contains("SEAL") | not)' "$MODEL/1.json"
}

@test "a summary request that overflows is made smaller" {
  model_overflows
  model_overflows
  model_says "THE SUMMARY"
  model_says ok
  run -0 engine -- "$TASK" "$(rounds 20 4000)"
  [ "$(size 1)" -lt $(($(size 0) * 2 / 3)) ]
  [ "$(size 2)" -lt $(($(size 1) / 2)) ]
  is_sound 3
}

@test "a summary that fails, stalls, is cut or is empty replaces nothing: old output goes" {
  local summary
  for summary in '{"raw":{"status":400,"body":"No"}}' '{"stall_after":0}' '{"text":" "}' \
    '{"raw":{"body":"data: {\"choices\":[{\"delta\":{\"content\":\"Half\"},\"finish_reason\":\"length\"}]}\n\n"}}'; do
    model_overflows
    model_turn "$summary"
    model_says ok
    run -0 engine -o max_retries=0 -o user_agent_timeout=1 -- "$TASK" "$(rounds 8 2000)"
    check 'any(.type == "notice") and map(.method // empty) == ["pruning"]'
    check 'map(.history // empty)[0] | map(select(.type == "tool.result").content)
      | length == 8 and (first | contains("removed")) and (last | startswith("round-8 "))'
  done
  is_sound 2
}

@test "a compaction that frees too little is tried three times, then fails with its own reason" {
  capped
  for _ in 1 2 3; do
    model_overflows
    model_says "THE SUMMARY"
  done
  model_overflows
  run -1 engine -- "$TASK" "$(rounds 200 200)"
  check 'last.reason == "context_overflow" and (map(.trigger // empty) | length) == 3'
  [ "$(model_requests)" = 7 ]
}

@test "a task that is too long by itself is never cut" {
  model_overflows
  run -1 raider-engine -o context_size=1000 < <(jq -nc '{type: "message", role: "user", content: ("x" * 50000)}')
  check 'length == 1 and last.reason == "context_overflow"'
  [ "$(size 0)" -gt 50000 ]
}

@test "a message that could never fit does not block the next one" {
  model_overflows
  model_overflows
  model_says "THE SUMMARY"
  model_says ok
  run -0 engine -- "$(jq -nc '{type: "message", role: "user", content: ("x" * 50000)}')" "$COMPLETE" "$TASK"
  check 'map(.reason // .trigger // .stop // empty) == ["context_overflow", "overflow", "answer"]'
  is_sound 3
  [ "$(size 3)" -lt 5000 ]
}

@test "one huge result is cut, and stays with its call" {
  capped
  model_says ok
  run -0 raider-engine -o context_size=10000 < <(echo "$TASK" && rounds 1 1000000)
  is_sound 0
  [ "$(size 0)" -lt 16000 ]
}

@test "the task and the first request outlast several compactions" {
  for _ in 1 2; do
    model_says "THE SUMMARY"
    model_calls read '{}'
  done
  run -0 engine -o context_size=10000 -- '{"type":"message","role":"user","content":"FIRST"}' \
    '{"type":"message","role":"assistant","content":"Yes"}' "$TASK" "$(rounds 20 2000)" "$COMPLETE" \
    "$(result c1 fine)" '{"type":"message","role":"user","content":"ALSO THIS"}' "$(rounds 20 2000)"
  has "$(<"$MODEL/2.json")" "THE SUMMARY"
  check 'first.messages[:4] | map(.content | split("\n") | last) == ["FIRST", "THE TASK", "ALSO THIS", "THE SUMMARY"]' "$MODEL/3.json"
}

@test "compact summarises on request; when that fails the history is as it was" {
  model_says " "
  model_says "THE SUMMARY"
  model_says ok
  run -0 engine -- '{"type":"compact"}' "$TASK" '{"type":"message","role":"assistant","content":"THE ANSWER"}' \
    '{"type":"compact"}' '{"type":"compact","focus":"the tests"}' "$HI"
  check 'map(.error // .trigger // .stop // empty)
    == ["there is nothing to compact", "the summary was empty", "manual", "compacted", "answer"]'
  check 'first.messages[0].content | contains("THE ANSWER") and endswith("the tests")' "$MODEL/1.json"
  lacks "$(<"$MODEL/2.json")" "THE ANSWER"
}

@test "with confirm_compaction the engine waits for proceed, or for cancel" {
  model_says "THE SUMMARY"
  model_says ok
  engine_starts -o context_size=10000
  disown
  printf '%s\n' "$TASK" "$(rounds 20 2000)" '{"type":"complete","confirm_compaction":true}' >&7
  eventually grep compaction.due out
  printf '%s\n' '{"type":"cancel"}' '{"type":"complete","confirm_compaction":true}' >&7
  eventually check 'length == 3' out
  [ "$(model_requests)" = 0 ]
  echo '{"type":"proceed"}' >&7
  eventually grep turn.finished out
  check 'map(.reason // .trigger // .stop // empty) == ["cancelled", "window", "answer"]' out
}

@test "inside one run of raider, the journal records the compaction" {
  seq 500 >numbers
  for n in 1 2 3; do model_calls read_file '{"path":"numbers","offset":'"$n"'}'; done
  model_overflows
  model_says "THE SUMMARY"
  model_says "done"
  run -0 --separate-stderr raider "THE TASK"
  [ "$output" = "done" ]
  check 'map(select(.type == "history.compacted").history | tostring) | first
    | contains("THE TASK") and contains("THE SUMMARY")' .raider/sessions/*.jsonl
}
