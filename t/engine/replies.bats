# What raider-engine makes of odd replies, failures and TLS, against a scripted server.
load ../lib/common
load ../lib/engine
load ../lib/tls

KEY=sk-test-0123456789abcdef

@test "TLS works with the authority in SSL_CERT_FILE, on one connection" {
  model_start_tls
  model_says one
  model_says two
  SSL_CERT_FILE=$TLS/ca.pem run -0 engine -- "$HI" "$COMPLETE" "$HI"
  check 'map(.content // empty) == ["one", "two"]'
  check 'first.client_port == last.client_port' "$MODEL"/[01].headers
}

@test "TLS works with a hashed directory" {
  model_start_tls
  model_says one
  mkdir authorities
  cp "$TLS/ca.pem" authorities
  openssl rehash authorities
  SSL_CERT_DIR=authorities run -0 ask
  check 'last.stop == "answer"'
}

@test "an unknown authority or another host's certificate gets no request" {
  model_start_tls DNS:other.test
  model_says never
  run -1 ask -k "$KEY"
  failed_with "hint: for a private authority, set SSL_CERT_FILE"
  SSL_CERT_FILE=$TLS/ca.pem run -1 ask -k "$KEY"
  failed_with "127.0.0.1"
  [ "$(model_requests)" = 0 ]
}

@test "a missing key names its variable; a custom url needs none" {
  model_says ok
  # Should the check ever break, the request ends at our own server.
  export https_proxy=$MODEL_URL
  RAIDER_ENGINE='' RAIDER_URL='' run -1 ask
  failed_with "set ANTHROPIC_API_KEY"
  RAIDER_URL='' run -1 ask
  failed_with "set OPENAI_API_KEY"
  run -0 ask
  check 'first | has("authorization") | not' "$MODEL/0.headers"
}

@test "a bad engine, option or word is named" {
  model_start
  run -3 ask -e nobody
  has "$output" "unknown engine 'nobody'"
  run -2 ask hello
  has "$output" "takes no words"
  run -1 ask -o temperature=warm
  failed_with "'temperature' must be a number"
  run -1 ask -o "url=${MODEL_URL#http://}"
  failed_with "must start with http"
  run -1 engine -- '{"type":"configure","engine":"nobody"}' "$HI"
  failed_with "unknown engine 'nobody'"
}

@test "a key with a line break adds no header" {
  model_says never
  run -1 ask -k "$KEY"$'\r\nX-Other: 1'
  failed_with "line break"
  lacks "$output" "$KEY"
  [ "$(model_requests)" = 0 ]
}

@test "an error has the provider's words and never the key, wherever the text is cut" {
  model_fails 401 '{"error":{"message":"Incorrect key: '$KEY'"}}'
  model_fails 500 "$(printf '%0585d' 0)$KEY and more and more"
  model_streams '{"error":{"message":"Overloaded '$KEY'"}}'
  for words in "status 401: Incorrect key: [redacted key]" "status 500: 000" "Overloaded"; do
    run -1 ask -k "$KEY" -o max_retries=0
    failed_with "$words"
    lacks "$output" sk-test
  done
}

@test "a web page, a redirect and a closed port are each one short error" {
  model_fails 502 '<html><h1>Bad gateway</h1></html>'
  model_fails 200 '<html>Log in</html>'
  model_turn '{"raw":{"status":307,"headers":{"location":"/v2/chat/completions"}}}'
  for words in "status 502: a web page" "no event stream" "redirects are not followed"; do
    run -1 ask -o max_retries=0
    failed_with "$words"
  done
  [ "$(model_requests)" = 3 ]
  # Bound but not listening, so the port is ours and refuses.
  start /usr/bin/python3 -c 'import signal, socket
held = socket.socket()
held.bind(("127.0.0.1", 0))
print(held.getsockname()[1], flush=True)
signal.pause()' >port
  disown
  eventually test -s port
  run -1 ask -o "url=http://127.0.0.1:$(<port)" -o retry_delay=0
  failed_with "did not answer"
  check 'map(.attempt // empty) == [1, 2]'
}

@test "a stream that breaks off or goes silent is no answer" {
  for name in openai anthropic; do
    model_turn '{"text":"half","cut_after":400}'
    model_turn '{"text":"half","stall_after":400}'
    run -1 ask -o max_retries=0 -e "$name"
    failed_with "did not finish its reply"
    check 'length == 1'
    run -1 ask -o max_retries=0 -e "$name" -o user_agent_timeout=0.3
    failed_with "nothing came for 0.3 s"
  done
}

@test "a damaged event, or an error after the end marker, discards the turn" {
  local end='{"choices":[{"delta":{"content":"x"},"finish_reason":"stop"}]}'
  model_streams '{"choices":[{"del' "$end"
  model_streams "$end" '{"error":{"message":"too late"}}'
  run -1 ask -o max_retries=0
  failed_with "not JSON"
  run -1 ask -o max_retries=0
  failed_with "too late"
}

@test "a connection that the server closed is opened again" {
  model_turn '{"text":"one","cut_after":100000}'
  model_says two
  run -0 engine -- "$HI" "$COMPLETE" "$HI"
  check 'map(.content // empty) == ["one", "two"]'
}

@test "arguments that are no JSON object are marked and never sent back" {
  model_calls a '"{\"path\": "' b '"[1]"' c '"null"'
  model_says ok
  run -0 engine -- "$HI" "$COMPLETE" "$(result c1 no failed)"
  check 'map(select(.name) | [.arguments, has("invalid")]) == [[{}, true], [{}, true], [{}, false]]'
  check 'first.messages[1].tool_calls | map(.function.arguments) == ["{}", "{}", "{}"]' "$MODEL/1.json"
}

@test "a call cut by the token limit is not given out, and the model is told" {
  model_streams '{"choices":[{"delta":{"tool_calls":[{"id":"a","function":{"name":"write","arguments":""}}]},"finish_reason":"length"}]}'
  model_says ok
  run -0 engine -- "$HI" "$COMPLETE" "$COMPLETE"
  check 'map(.stop // empty) == ["cut", "answer"] and all(.type != "tool.call")'
  check 'first.messages | length == 2 and (last.content | contains("Send less"))' "$MODEL/1.json"
}

@test "an answer cut by the token limit is continued and given whole" {
  model_streams '{"choices":[{"delta":{"content":"one, "},"finish_reason":"length"}]}'
  model_says two
  run -0 engine -- "$HI" "$COMPLETE" "$COMPLETE"
  check 'map(select(.type == "message").content) == ["one, two"]'
}

@test "the records of cut and empty replies, and of calls, give the same request again" {
  model_streams '{"choices":[{"delta":{"content":"one, "},"finish_reason":"length"}]}'
  model_says two
  model_says " "
  model_calls f '"{\"z\": 1, \"a\": 2,}"'
  for _ in 1 2; do model_says ok; done
  run -0 engine -- "$HI" "$COMPLETE" "$COMPLETE" "$HI" "$COMPLETE" "$COMPLETE" "$(result c1 fine)"
  local turns
  mapfile -t turns < <(grep -v 'turn.finished\|model.usage' <<<"$output")
  run -0 engine -- "$HI" "${turns[@]:0:2}" "$HI" "${turns[@]:2:3}" "$(result c1 fine)"
  cmp "$MODEL/4.json" "$MODEL/5.json"
}

@test "an empty reply is no answer" {
  model_says " "
  run -1 ask
  check 'last.stop == "empty" and all(.type != "message")'
}

@test "signed thinking goes back unchanged, also from a journal, and to no other model" {
  model_streams \
    '{"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":""}}' \
    '{"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"Hm."}}' \
    '{"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"SIG"}}' \
    '{"type":"content_block_start","index":1,"content_block":{"type":"thinking","thinking":"unsigned"}}' \
    '{"type":"content_block_start","index":2,"content_block":{"type":"text","text":"Yes."}}' \
    '{"type":"message_stop"}'
  for _ in 1 2 3; do model_says ok; done
  run -0 engine -e anthropic -- "$HI" "$COMPLETE" "$HI"
  check 'first.messages[1].content
    == [{type: "thinking", thinking: "Hm.", signature: "SIG"}, {type: "text", text: "Yes."}]' "$MODEL/1.json"
  local journal=("$HI" "${lines[@]:0:2}" "$HI")
  run -0 engine -e anthropic -- "${journal[@]}"
  cmp "$MODEL/1.json" "$MODEL/2.json"
  run -0 engine -e anthropic -m other -- "${journal[@]}"
  lacks "$(<"$MODEL/3.json")" SIG
}
