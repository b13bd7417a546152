#!/usr/bin/env bats
# The task list, and the tools that talk to the person.
load ../lib/common
load ../lib/tools
load ../lib/schema
load ../lib/limits

create() { tool_text task_create "{\"subject\":\"$1\",\"description\":\"about $1\"${2:+,$2}}"; }
update() { tool_text task_update "{\"taskId\":\"$1\",$2}"; }

# answered NAME ARGUMENTS MEMBERS: runs a tool whose request gets that answer.
answered() { tool "$1" "$2"$'\n'"{\"type\":\"tool.answer\",$3}"; }

@test "each change of the tasks prints the whole list" {
  with_state
  same "$(create one)" "Created task #1: one"

  run -0 tool task_create '{"subject":"two","description":"d","activeForm":"Doing two","metadata":{"k":1}}'

  check '.[0] == {type: "todo.updated", todos: [
    {id: "1", content: "one", description: "about one", activeForm: "one", status: "pending", blocks: [], blockedBy: []},
    {id: "2", content: "two", description: "d", activeForm: "Doing two", status: "pending", blocks: [], blockedBy: [], metadata: {k: 1}}]}'
}

@test "task_update names what changed, and merges metadata" {
  with_state
  create one '"metadata":{"a":1,"b":2}'

  run -0 tool task_update '{"taskId":"1","status":"in_progress","subject":"uno","description":"about one","owner":"me","metadata":{"a":null,"c":3}}'

  check '.[1].content == "Updated task #1: subject, owner, metadata, status"'
  check '.[0].todos[0] | .metadata == {b: 2, c: 3} and .activeForm == "uno"'
  same "$(tool task_list '{}')" "#1 [in_progress] uno (me)"
}

@test "links go both ways, and the list shows only open blockers" {
  with_state
  create one
  create two
  create three
  create hidden '"metadata":{"_internal":true}'
  update 3 '"addBlockedBy":["1","3","99"]'
  update 2 '"addBlocks":["3"]'
  update 1 '"status":"completed"'

  same "$(tool task_list '{}')" $'#1 [completed] one\n#2 [pending] two\n#3 [pending] three [blocked by #2]'
  same "$(tool task_get '{"taskId":"3"}')" $'Task #3: three\nStatus: pending\nDescription: about three\nBlocked by: #1, #2'
  has "$(tool task_get '{"taskId":"#1"}')" "Blocks: #3"
}

@test "a deleted task takes its links along, and its id is not used again" {
  with_state
  create one
  create two
  update 2 '"addBlocks":["1"]'

  same "$(update 2 '"status":"deleted"')" "Deleted task #2"

  lacks "$(tool task_get '{"taskId":"1"}')" "Blocked"
  same "$(create three)" "Created task #3: three"
}

@test "a wrong status fails and changes nothing; an unknown id is only said" {
  with_state
  create one

  run -1 update 1 '"subject":"changed","status":"done"'
  has "$output" "unknown status 'done'"
  run -0 update 7 '"status":"completed"'
  has "$output" "Task #7 not found"
  same "$(tool task_list '{}')" "#1 [pending] one"
}

@test "the tasks of a resumed session count until the list has changed" {
  with_state
  export RAIDER_CONTEXT='{"todos":[{"id":"4","content":"old","status":"in_progress"}]}'

  same "$(tool task_list '{}')" "#4 [in_progress] old"
  update 4 '"status":"deleted"'
  same "$(tool task_list '{}')" "No tasks"
  same "$(create new)" "Created task #5: new"
}

@test "todo_write replaces the list and marks its items" {
  run -0 tool todo_write '{"todos":[{"content":"a","status":"completed"},{"content":"b","status":"in_progress","activeForm":"B"},{"content":"c","status":"pending"}]}'

  check '.[0].todos | map(.activeForm) == ["a", "B", "c"] and all(has("id") | not)'
  check '.[1].content == "1 pending, 1 in progress, 1 completed\n[x] a\n[>] b\n[ ] c"'
}

@test "todo_write refuses a blank item, an unknown status and two in progress" {
  local busy='{"content":"a","status":"in_progress"}' items
  for items in '{"content":" ","status":"pending"}' '{"content":"a","status":"x"}' "$busy,$busy"; do
    run -1 tool todo_write "{\"todos\":[$items]}"
    check 'map(.status) == ["failed"]'
  done
}

@test "ask_user returns the answer; an empty one or a refusal fails" {
  run -0 answered ask_user '{"question":"Which?","options":["a","b"]}' '"answer":"b"'
  check '.[0] == {type: "request.ask", question: "Which?", options: ["a", "b"]}'
  check '.[1].content == "The user answered: b"'

  run -1 answered ask_user '{"question":"Which?"}' '"answer":" "'
  run -1 answered ask_user '{"question":"Which?"}' '"error":"nobody is there"'
  check '.[1].content == "nobody is there"'
}

@test "enter_plan_mode asks for the mode, unless the run is in it" {
  run -0 answered enter_plan_mode '{}' '"mode":"plan"'
  check '.[0] == {type: "request.mode", mode: "plan"} and (.[1].content | test("exit_plan_mode"))'

  RAIDER_CONTEXT='{"mode":"plan"}' run -0 tool enter_plan_mode '{}'
  check 'map(.status) == ["succeeded"]'
}

@test "exit_plan_mode presents the plan, passes on a no, and works only in plan mode" {
  run -1 tool exit_plan_mode '{"plan":"1. Do it"}'
  has "$output" "not in plan mode"

  export RAIDER_CONTEXT='{"mode":"plan"}'
  run -0 answered exit_plan_mode '{"plan":"1. Do it"}' '"mode":"default"'
  check '.[0] == {type: "request.mode", mode: "default", plan: "1. Do it"} and (.[1].content | endswith("1. Do it"))'
  run -1 answered exit_plan_mode '{"plan":"1. Do it"}' '"error":"add tests"'
  check '.[1].content == "add tests"'
}

@test "every built-in's description fits the schema" {
  fits_schema tool "$BUILD/libexec/raider/tools.jsonl"
}

@test "limit: the task list" {
  capped
  scripts 'range(101; 114) | call("task_create"; {subject: "Task \(.)", description: "x"})'

  run -0 raider -i <<<Go

  has "$output" $'Task 112\n  0 of 13 tasks done'
  lacks "$output" "○ Task 113"
}
