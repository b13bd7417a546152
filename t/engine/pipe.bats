# raider-engine alone in a pipe, against a scripted server.
load ../lib/common
load ../lib/engine

TOOLS='{"type":"tools","tools":[{"name":"write","description":"Writes","parameters":{"type":"object","properties":{"content":{},"mode":{},"path":{}},"required":["path","content"]}}]}'

@test "end of input after a user message asks for an answer" {
  for name in openai anthropic; do
    model_turn '{"text":"héllo\n","input_tokens":12,"output_tokens":3}'
    run -0 ask -e "$name"
    check '. == [
      {type: "model.usage", purpose: "chat", model: "scripted", input_tokens: 12, output_tokens: 3},
      {type: "message", role: "assistant", content: "héllo\n"},
      {type: "turn.finished", stop: "answer", context: {used: 15, window: last.context.window}}]'
  done
}

@test "nothing is asked without an unanswered record" {
  model_start
  run -0 engine --
  [ "$output" = "" ]
  run -0 engine -- "$HI" '{"type":"message","role":"assistant","content":"yes"}' '{"type":"new"}'
  [ "$output" = "" ]
  run -0 engine -- "$HI" '{"type":"cancel"}'
  [ "$output" = "" ]
  [ "$(model_requests)" = 0 ]
}

@test "deltas come when the flag or the request asks for them" {
  model_says one
  model_says two
  run -0 ask --deltas
  check 'first == {type: "message.delta", content: "one"}'
  run -0 engine -e anthropic -- "$HI" '{"type":"complete","deltas":true}'
  check 'first == {type: "message.delta", content: "two"}'
}

@test "chat: a round of calls goes back with its results, in the calls' order" {
  model_turn '{"text":"I will.","calls":[{"name":"write","arguments":{"path":"a"}},{"name":"ls","arguments":""}]}'
  model_says "done"
  run -0 engine -k secret-key -- '{"type":"system","content":"Be brief."}' "$TOOLS" "$HI" \
    '{"type":"complete","first_call":7}' "$(result c8 second)" "$(result c7 first)"
  check 'map(select(.type == "tool.call") | [.call, .name, .arguments])
    == [["c7", "write", {path: "a"}], ["c8", "ls", {}]]'
  check '.[1] | .type == "model.turn" and .content == "I will."'
  check 'first | .messages as $m | ($m | map(.role)) == ["system", "user", "assistant", "tool", "tool"]
    and ($m[2].tool_calls | map(.id)) == ($m[3:] | map(.tool_call_id))
    and ($m[3:] | map(.content)) == ["first", "second"]
    and .stream_options.include_usage and (has("temperature") | not)' "$MODEL/1.json"
  check 'first | .path == "/v1/chat/completions" and .authorization == "Bearer secret-key"' "$MODEL/1.headers"
}

@test "anthropic: all results open the next user message" {
  model_calls write '{"path":"a"}' ls '{}'
  model_says "done"
  ANTHROPIC_API_KEY=secret-key run -0 engine -e anthropic -o "url=$MODEL_URL" -- \
    '{"type":"system","content":"Be brief."}' "$TOOLS" "$HI" "$COMPLETE" \
    "$(result c1 fine)" "$HI" "$(result c2 broke failed)"
  check 'first | .messages as $m | .system[0].text == "Be brief." and .max_tokens > 0
    and .tools[0].input_schema.type == "object" and $m[1].content[0].input == {path: "a"}
    and ($m[1].content | map(.id)) == ($m[2].content | map(.tool_use_id))
    and ($m[2].content | map([.content, .is_error])) == [["fine", null], ["broke", true]]
    and $m[3].content[0].text == "hi"' "$MODEL/1.json"
  check 'first | .path == "/v1/messages" and .["x-api-key"] == "secret-key"
    and .["anthropic-version"] == "2023-06-01"' "$MODEL/1.headers"
}

@test "each request extends the one before it, on the same connection" {
  for name in openai anthropic; do
    first=$((${first--3} + 3))
    model_calls write '{"path":"a","content":"b"}'
    model_says "done"
    model_says again
    run -0 engine -e "$name" -- "$TOOLS" "$HI" "$COMPLETE" "$(result c1 ok)" "$COMPLETE" "$HI"
    for n in "$first" $((first + 1)); do
      cmp -n $(($(wc -c <"$MODEL/$n.json") - 2)) "$MODEL/$n.json" "$MODEL/$((n + 1)).json"
      check 'first.client_port == last.client_port' "$MODEL/$n.headers" "$MODEL/$((n + 1)).headers"
    done
    has "$(<"$MODEL/$first.json")" '"properties":{"path":{},"content":{},"mode":{}}'
  done
}

@test "a history of megabytes arrives whole, without waiting for leave" {
  model_says ok
  jq -nc 'range(40) | {type: "message", role: "user", content: ("\(.) é\"\n" * 9000)}' >history
  run -0 raider-engine <history
  check '(first.messages | map(.content)) == (.[1:] | map(.content))' "$MODEL/0.json" history
  check 'first | has("expect") | not' "$MODEL/0.headers"
}

@test "a journal's interleaved calls are one turn, and a lost result is made up for" {
  model_says ok
  run -0 engine -- "$HI" \
    '{"type":"model.turn","calls":[{"call":"c1","id":"x"},{"call":"c2","id":"y"},{"call":"c3","id":"z"}]}' \
    '{"type":"tool.call","call":"c1","name":"a"}' "$(result c1 one)" \
    '{"type":"tool.call","call":"c2","name":"b"}' "$HI"
  check 'first.messages | map(.tool_call_id // .role) == ["user", "assistant", "x", "y", "user"]
    and (.[1].tool_calls | length) == 2 and (.[3].content | contains("unknown"))' "$MODEL/0.json"
}

@test "clear forgets the messages and keeps the system text; a compaction replaces them" {
  model_says one
  model_says two
  run -0 engine -- '{"type":"system","content":"s"}' "$HI" '{"type":"clear"}' "$HI" "$COMPLETE" \
    '{"type":"history.compacted","history":[{"type":"message","role":"user","content":"summary"}]}'
  check 'map(.messages | map(.content)) == [["s", "hi"], ["s", "summary"]]' "$MODEL"/[01].json
}

@test "configure changes the dialect and the options, and keeps the conversation" {
  model_says one
  model_says two
  run -0 engine -- "$HI" "$COMPLETE" "$HI" \
    '{"type":"configure","engine":"anthropic","model":"m","options":{"url":"'"$MODEL_URL"'","temperature":0,"response_size":99}}'
  check 'first | [.model, .temperature, .max_tokens] == ["m", 0, 99]
    and (.messages | map(.content[0].text)) == ["hi", "one", "hi"]' "$MODEL/1.json"
}

@test "cancel ends the turn in flight, keeps nothing of it, and the next one works" {
  model_turn '{"text":"half","stall_after":400}'
  model_says whole
  engine_starts --deltas
  printf '%s\n' "$HI" "$COMPLETE" >&7
  eventually grep half out
  printf '%s\n' '{"type":"cancel"}' "$COMPLETE" >&7
  exec 7>&-
  wait "$pid"
  check 'map(.reason // .stop // empty) == ["cancelled", "answer"]' out
  cmp "$MODEL/0.json" "$MODEL/1.json"
}

@test "the engine ends in mid-request when its reader has gone" {
  model_stalls
  mkfifo out
  engine_starts
  exec 8<out
  printf '%s\n' "$HI" "$COMPLETE" >&7
  eventually test -e "$MODEL/0.json"
  exec 8<&-
  eventually is_gone "$pid"
}

@test "replay gives a script's turns in order, then fails" {
  printf '%s\n' "$HI" '{"type":"tool.call","name":"a","arguments":{"n":1}}' '{"type":"tool.call","name":"b"}' \
    '{"type":"model.turn","content":"Next."}' '{"type":"tool.call","name":"c"}' "$(result c1 x)" \
    '{"type":"tool.call","name":"d","invalid":"cut"}' '{"type":"history.cleared"}' \
    '{"type":"message","role":"assistant","content":"done"}' >script
  run -1 engine -e replay -o file=script -- "$HI" "$COMPLETE" "$COMPLETE" "$COMPLETE" "$COMPLETE" "$COMPLETE"
  check 'map(.name // .content // .stop // empty)
    == ["a", "b", "tool_calls", "Next.", "c", "tool_calls", "d", "tool_calls", "done", "answer"]'
  check 'map(select(.name) | [.arguments, has("invalid")]) == [[{n: 1}, false], [{}, false], [{}, false], [{}, true]]'
  failed_with "no more turns"
}

@test "a folder of scripts gives each run its own, also to runs at once, and then fails" {
  local n runs=()
  mkdir scripts
  echo "no script" >scripts/0.txt
  for n in 1 2 3 4 5 6; do
    echo '{"type":"message","role":"assistant","content":"'$n'"}' >scripts/$n.jsonl
  done
  export RAIDER_REPLAY=scripts

  run -0 ask
  check 'map(.content // empty) == ["1"]'
  for n in 2 3 4 5 6; do
    ask >out.$n &
    runs+=($!)
  done
  wait "${runs[@]}"
  [ "$(jq -r '.content // empty' out.* | sort | xargs)" = "2 3 4 5 6" ]

  run -1 ask
  failed_with "the folder 'scripts' has no more scripts"
}

@test "replay names a missing file and a bad line" {
  RAIDER_REPLAY=script run -1 ask
  failed_with "'script'"
  printf '%s\n' "$HI" '{"type":"tool.call"}' >script
  RAIDER_REPLAY=script run -1 ask
  failed_with "cannot replay 'script': line 2: 'name' is missing"
}

@test "replay names a typing mistake, but skips what a journal holds beside the turns" {
  local line
  for line in '{"type":"message","role":"assistent","content":"x"}|not '"'assistent'" \
    '{"type":"mesage","role":"assistant","content":"x"}|unknown type '"'mesage'" \
    '{"type":"assistant","content":"x"}|unknown type '"'assistant'" \
    '{"type":"tool_call","name":"a"}|unknown type '"'tool_call'" \
    '{"type":"message","role":"assistant","contnet":"x"}|'"'content' is missing"; do
    printf '%s\n' "${line%|*}" '{"type":"message","role":"assistant","content":"next"}' >script
    RAIDER_REPLAY=script run -1 ask
    failed_with "${line#*|}"
  done

  sed -i '1c {"type":"of.a.later.release","time":1}' script
  RAIDER_REPLAY=script run -0 ask
  check '.[0].content == "next"'
}

@test "input with a BOM, CRLF, blank lines and no final newline reads like a clean one" {
  model_says ok
  run -0 raider-engine < <(printf '\xef\xbb\xbf%s\r\n\r\n%s' "$HI" "$HI")
  check 'first.messages | map(.content) == ["hi", "hi"]' "$MODEL/0.json"
}

@test "a blank message is never sent as it is" {
  model_says ok
  run -0 engine -- "$HI" '{"type":"message","role":"assistant","content":""}' \
    '{"type":"message","role":"user","content":" "}'
  check 'first.messages | map(.content) == ["hi", "(empty message)"]' "$MODEL/0.json"
}

@test "a malformed line is an error that names it" {
  model_start
  while IFS='|' read -r line problem; do
    run -1 engine -- "$HI" "$line"
    has "$output" "raider-engine: line 2: $problem"
  done <<'END'
{"type":|not valid JSON
[1]|not a JSON object with a 'type'
{"type":"message","role":"user","content":5}|'content' must be a string
{"type":"message","role":"boss","content":""}|'role' must be user or assistant
{"type":"tools","tools":{}}|'tools' must be a list
{"type":"tool.result","call":"c9","content":""}|a result for 'c9', but no such call
END
  [ "$(model_requests)" = 0 ]
}
