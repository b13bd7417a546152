# raider --rpc
# shellcheck disable=SC2016
load ../lib/common
load ../lib/schema
load ../lib/rpc
load ../lib/limits

@test "prompts run in turn, in one conversation and one session" {
  model_says "First answer."
  model_says "Second answer."

  run -0 raider --rpc < <(printf '{"type":"prompt","content":"%s"}\n' One Two)

  check 'map(select(.type == "run.finished") | [.run, .response, .metrics.raids])
    == [["r1", "First answer.", 1], ["r2", "Second answer.", 2]]'
  check '.[0].messages | map(.role) == ["system", "user", "assistant", "user"]' "$MODEL/1.json"
  fits_schema events
}

@test "a question shows the change and waits for its answer" {
  model_calls write_file '{"path":"yes","content":"hello"}' write_file '{"path":"no","content":""}'
  model_says ok
  rpc_start
  rpc_send '{"type":"prompt","content":"Write"}'

  rpc_await permission.asked
  [ ! -e yes ]
  rpc_send '{"type":"answer","call":"c1","answer":"once"}'
  rpc_await permission.asked 2
  rpc_send '{"type":"answer","call":"c2","answer":"no","reason":"wrong name"}'
  rpc_end

  [ "$(<yes)" = hello ]
  [ ! -e no ]
  check 'any(.type == "permission.asked" and (.preview | test("\\+hello")))' "$EVENTS"
  check 'any(.type == "permission.granted" and .call == "c1" and .scope == "once")' "$EVENTS"
  check 'any(.type == "permission.denied" and .call == "c2" and .by == "user")' "$EVENTS"
  has "$(model_heard 1)" "wrong name"
}

@test "an answer sent ahead approves nothing, and the end of input refuses" {
  model_calls bash '{"command":"touch ran"}'
  model_says ok

  run -1 raider --rpc <<<'{"type":"prompt","content":"Go"}
{"type":"answer","call":"c1","answer":"once"}'

  [ ! -e ran ]
  check 'any(.type == "permission.denied" and .by == "noninteractive")'
}

@test "cancel ends a request, a tool or a question, and the conversation goes on" {
  model_stalls
  model_calls bash '{"command":"echo $$ > tool; sleep 300"}' bash '{"command":"touch never"}'
  model_calls bash '{"command":"touch never"}'
  model_says "Still here."
  rpc_start

  rpc_send '{"type":"prompt","content":"One"}'
  eventually test -e "$MODEL/0.json"
  rpc_send '{"type":"cancel"}' '{"type":"prompt","content":"Two"}'
  rpc_await permission.asked
  rpc_send '{"type":"answer","call":"c1","answer":"once"}'
  eventually test -s tool
  rpc_send '{"type":"cancel"}' '{"type":"prompt","content":"Three"}'
  rpc_await permission.asked 2
  rpc_send '{"type":"cancel"}' '{"type":"prompt","content":"Four"}'
  rpc_end

  check 'map(select(.type == "run.finished") | .reason // .response)
    == ["user_cancel", "user_cancel", "user_cancel", "Still here."]' "$EVENTS"
  check '.[0].messages | [.[].tool_calls[]?.id] == [.[].tool_call_id // empty]' "$MODEL/3.json"
  is_gone "$(<tool)"
  [ ! -e never ]
}

@test "a bad line is named, and the commands after it still count" {
  model_says ok

  run -1 --separate-stderr raider --rpc <<<'oops
{"type":"dance","id":7}
{"type":"prompt","content":"Go"}'

  check 'map(select(.type == "reply")) | (.[0].error | test("^line 1: not valid JSON"))
    and .[1].id == 7 and (.[1].error | test("^line 2: unknown command"))'
  check '.[-1].response == "ok"'
}

@test "a member of the wrong shape is named, and starts no run" {
  model_start

  run -1 --separate-stderr raider --rpc <<<'{"type":"prompt","content":"Go","images":["AAAA"]}
{"type":"prompt","content":"/clear","literal":"true"}
{"type":"steer","content":" "}
{"type":"mcp","servers":[]}
{"type":"call"}'

  check '.[1:] | length == 5 and ([map(.error), ["images", "literal", "empty", "servers", "name"]]
    | transpose | all(.[1] as $name | .[0] | contains($name)))'
}

@test "limit: a line and its nesting" {
  capped
  scripts
  for program in 'raider-encode --json' raider-engine 'raider-journal tee' raider-supervise; do
    refuses 1 "line 1: longer than 64 MiB" sh -c "$program" </dev/zero
    refuses 1 "deeper than 200" sh -c "$program" <<<"{\"type\":\"x\",\"a\":$(times 200 '[')$(times 200 ']')}"
  done
  refuses 1 "longer than 64 MiB" raider -i </dev/zero
}

@test "limit: commands that wait" {
  capped
  scripts
  model_stalls
  model_stalls
  unset RAIDER_REPLAY
  rpc_start --no-session
  rpc_send '{"type":"prompt","content":"Go"}'
  eventually test -e "$MODEL/0.json"
  for _ in {1..8}; do printf '{"type":"steer","content":"' && bytes $((8 << 20)) && echo '"}'; done >&7
  rpc_send '{"type":"prompt","id":"size","content":"a"}'
  rpc_send '{"type":"cancel"}'
  rpc_await run.finished
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await run.started 2
  yes '{"type":"clear"}' | head -n 10000 >&7
  rpc_send '{"type":"clear","id":"count"}'

  rpc_await reply 2
  check 'map(select(.type == "reply")) | map(.id) == ["size", "count"]
    and all(.error | test("at most 10000 commands and 64 MiB"))' "$EVENTS"
}

LONG='{"command":"echo $$ > tool; exec sleep 300"}'

@test "a message for a run that is cancelled does not reach a later one" {
  model_calls bash "$LONG"
  model_says ok
  rpc_start --dangerously-skip-permissions
  rpc_send '{"type":"prompt","content":"One"}'
  eventually test -s tool

  rpc_send '{"type":"steer","content":"Delete it all"}' '{"type":"cancel"}' '{"type":"prompt","content":"Two"}'
  rpc_end

  lacks "$(<"$MODEL/1.json")" "Delete it all"
  check 'any(.type == "notice" and (.text | test("Delete it all")))' "$EVENTS"
}
