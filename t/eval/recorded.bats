# What a real model sent. recorded/ has replies of llama-server (build 9222) with
# SmolLM2-1.7B-Instruct, byte for byte, and the journals of that model's sessions in `make eval`.
load ../lib/common
load ../lib/engine

RECORDED=$REPO/t/eval/recorded

# server_sends FILE [STATUS]
server_sends() {
  local type=text/event-stream
  [[ $1 == *.sse ]] || type=application/json
  model_turn "$(jq -nc --rawfile body "$RECORDED/$1" --arg type $type --argjson status "${2:-200}" \
    '{raw: {$status, $body, headers: {"content-type": $type}, splits: [0.13, 0.5, 0.97]}}')"
}

# replay JOURNAL TASK: replays it in a copy of the project of that task.
replay() {
  local id
  id=$(jq -rs first.id "$RECORDED/$1")
  cp -r "$REPO/t/eval/tasks/$2/project/." .
  mkdir -p .raider/sessions
  cp "$RECORDED/$1" ".raider/sessions/$id.jsonl"
  raider replay "$id" --permission-mode bypassPermissions
}

@test "an answer comes with its tokens, the cached ones apart" {
  server_sends answer.sse
  run -0 ask
  check 'map(.content // empty) == ["The database uses port 6432."]'
  check 'map(select(.type == "model.usage") | [.input_tokens, .cache_read_tokens, .output_tokens])
    == [[1603, 1499, 11]]'
}

@test "calls that come a token at a time are put together" {
  server_sends call.sse
  run -0 ask
  check 'map(select(.type == "tool.call") | [.name, .arguments])
    == [["edit_file", {path: "package.json", old_string: "1.4.2", new_string: "1.5.0"}]]'
  server_sends three-calls.sse
  run -0 ask
  check 'map(select(.name == "write_file").arguments.content)
    == ["Hello, world!", "This is another line!", "And this is the third line!"]'
}

@test "a call that ran into the token limit is not given out" {
  server_sends cut-call.sse
  run engine -- "$HI" "$COMPLETE"
  check 'all(.type != "tool.call") and any(.stop == "cut")'
}

@test "a request larger than the server's window leads to a compaction" {
  server_sends overflow.json 400
  for _ in 1 2 3 4; do model_says Short.; done
  run -0 engine -- "$HI" "$(jq -nc 'range(6) | {type: "tool.call", call: "c\(.)", name: "read"},
    {type: "tool.result", call: "c\(.)", status: "succeeded", content: ("x" * 2000)}')"
  check 'any(.trigger == "overflow") and last.stop == "answer"'
}

@test "a session of 0.2.0 that made a task replays" {
  run -0 replay task-list.jsonl failing-test-name
  has "$output" "1 call as recorded"
}

@test "a session of 0.2.0 that wrote a file replays" {
  run -0 replay new-file.jsonl new-python-module
  has "$output" "1 call as recorded"
}

@test "replay shows that the edit of an unread file, which 0.2.0 refused, now goes through" {
  run -1 replay unread-edit.jsonl crlf-setting
  has "$output" "call 1 differs: edit_file"
  has "$(grep recorded: <<<"$output")" "has not been read yet"
  has "$(grep replayed: <<<"$output")" edited
}
