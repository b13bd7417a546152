#!/usr/bin/env bats
# raider-supervise with tools written in sh.
load ../lib/common
load ../lib/tools

teardown() { end_supervise; }

# script BODY [MORE_MEMBERS]: begins a call of a tool called "mine".
script() {
  printf '#!/bin/sh\n%s\n' "$1" | executable "$TMP/mine$calls"
  begin mine '{"n":1}' "\"program\":\"$TMP/mine$calls\"${2:+,$2}"
}

jsonl_script() { script "$1" "\"protocol\":\"jsonl\"${2:+,$2}"; }

# Leaves a child and, in a session of its own, a grandchild that both ignore TERM.
stubborn_family() {
  script 'trap "" TERM; sleep 300 & echo $! >child; (setsid sleep 300 & echo $! >orphan); wait'
  eventually test -s orphan
}

family_ends() {
  eventually is_gone "$(cat child)"
  eventually is_gone "$(cat orphan)"
  eventually is_gone "$pid"
  same "$(ls -A "$TMPDIR")" ""
}

@test "a tool gets its arguments, root, context, variables, keys and state folders" {
  supervise
  script 'cat; pwd; echo "$RAIDER_CONTEXT"; echo "$A"; cat <&9; echo; ls "$RAIDER_STATE_DIR"' \
    '"context":{"interactive":true},"env":{"A":"b"},"keys":{"brave":"k"}'
  await
  same "$result" succeeded
  same "$content" "$(printf '%s\n' '{"n":1}' "$ROOT" \
    "{\"call\":\"c1\",\"interactive\":true,\"root\":\"$ROOT\"}" b '{"brave":"k"}' \
    conversation process run)"
}

@test "stderr shows only when the tool fails" {
  supervise
  script 'echo out; echo err >&2'
  await
  same "$result $content" "succeeded out"
  script 'echo out; echo err >&2; exit 3'
  await
  same "$result $content" $'failed out\nerr'
}

@test "a tool that crashes or is missing fails by name, and the next call works" {
  supervise
  script 'kill -SEGV $$'
  await
  same "$result $content" "failed the tool 'mine' was killed by SIGSEGV"
  call nonesuch '{}'
  has "$result $content" "failed cannot run the tool 'nonesuch'"
  call list_files '{"path":"."}'
  same "$result" succeeded
}

@test "a tool that hangs is ended at its timeout" {
  supervise
  script 'exec sleep 300' '"timeout":0.3'
  await
  same "$result $content" "failed the tool 'mine' gave no result within 0.3 seconds"
}

@test "a tool that is ended gets KILL if it ignores TERM, and so does its child" {
  supervise
  stubborn_family
  send '{"type":"cancel"}'
  await
  same "$result" cancelled
  eventually is_gone "$(cat child)"
}

@test "endless output ends the tool, and the result is cut" {
  capped
  supervise
  script 'exec yes'
  await
  same "$result" failed
  has "${content: -100}" "the tool 'mine' printed more than 16 MiB"
  ((${#content} < 121000))
}

@test "a tool need not read its arguments, and may leave a child on its stdout" {
  supervise
  executable "$TMP/deaf" <<<$'#!/bin/sh\nsleep 300 &\necho ok'
  call deaf "{\"text\":\"$(printf '%0200000d' 0)\"}" "\"program\":\"$TMP/deaf\""
  same "$result $content" "succeeded ok"
}

@test "the same when its output and its exit are noticed at once" {
  supervise
  script 'echo $$ >tool; until [ -e go ]; do sleep 0.01; done; sleep 300 & echo ok; echo hm >&2'
  eventually test -s tool
  kill -STOP "$pid"
  touch go
  eventually is_gone "$(<tool)"
  kill -CONT "$pid"
  await

  script 'echo next'
  await
  same "$content" next
}

@test "garbage from a jsonl tool, or no result, is one failed result that names it" {
  supervise
  jsonl_script 'echo "{\"type\":\"x\"}"; echo garbage; sleep 300'
  await
  has "$result $content" "failed the tool 'mine' broke the protocol in line 2"
  jsonl_script 'echo "{\"type\":\"tool.result\",\"content\":7}"'
  await
  has "$result $content" "failed the tool 'mine' broke the protocol in line 1"
  jsonl_script 'exit 0'
  await
  same "$result $content" "failed the tool 'mine' exited with status 0 before its 'tool.result'"
  check 'map(select(.type == "tool.result").call) == ["c1","c2","c3"]' "$OUT"
}

@test "a jsonl tool speaks only for its own call, gets answers, and has one result" {
  supervise
  jsonl_script 'read -r arguments; echo "{\"type\":\"request.ask\",\"call\":\"c9\"}"; read -r answer
    echo "$answer" | jq -c "{type:\"tool.result\",content:.text} | ., ."
    echo "{\"type\":\"job.notice\"}"'
  eventually grep -q request.ask "$OUT"
  send '{"type":"tool.answer","call":"c1","text":"yes"}'
  eventually grep -q job.notice "$OUT"
  check 'map(.type) == ["request.ask","tool.result","job.notice"] and all(.call == "c1")
    and .[1].content == "yes"' "$OUT"
}

@test "calls run side by side, and a cancel ends only the one it names" {
  supervise
  script 'echo $$ >first; exec sleep 300'
  script 'until [ -e go ]; do sleep 0.01; done; echo second'
  eventually test -s first
  send '{"type":"cancel","call":"c1"}'
  await c1
  same "$result" cancelled
  is_gone "$(cat first)"
  touch go
  await c2
  same "$result $content" "succeeded second"
}

@test "resolve follows links and gives null for a loop" {
  ln -s /etc/passwd link
  ln -s loop loop
  run -0 raider-supervise <<<"{\"type\":\"resolve\",\"id\":7,\"root\":\"$ROOT\",\"paths\":[\"link\",\"a/../new\",\"loop\"]}"
  check ". == [{type:\"resolved\",id:7,paths:[\"/etc/passwd\",\"$ROOT/new\",null]}]"
}

@test "reset empties one state folder" {
  supervise
  script 'cd "$RAIDER_STATE_DIR"; touch run/a conversation/b process/c'
  await
  send '{"type":"reset","scope":"run"}'
  script 'cd "$RAIDER_STATE_DIR"; echo */*'
  await
  same "$content" "conversation/b process/c"
}

@test "a malformed command is an error that names the line" {
  run -1 raider-supervise <<<$'{"type":"unknown"}\n{"type":'
  has "$output" "raider-supervise: line 2: not valid JSON"
  run -1 raider-supervise <<<'{"type":"tool.call","name":"bash"}'
  has "$output" "line 1:"
  has "$output" "'call'"
}

@test "orphans are reaped" {
  supervise
  script '(true & echo $! >orphan)'
  await
  eventually test ! -e "/proc/$(cat orphan)"
}

@test "the end of input ends everything, and the open call is cancelled" {
  supervise
  stubborn_family
  close_input
  family_ends
  check 'map(.status) == ["cancelled"]' "$OUT"
}

@test "TERM ends everything" {
  supervise
  stubborn_family
  kill -TERM "$pid"
  family_ends
}

@test "HUP ends everything" {
  supervise
  stubborn_family
  kill -HUP "$pid"
  family_ends
}

@test "nothing is left when its parent is killed with -9" {
  supervise
  stubborn_family
  sleep 300 3>&- &
  local parent=$! # now the only holder of the input
  close_input
  kill -KILL "$parent"
  family_ends
}

@test "it ends when its reader is gone, though its input stays open" {
  mkfifo "$TMP/input"
  run -0 timeout 20 bash -c 'raider-supervise <>"$1" | true' - "$TMP/input"
}

@test "a sandboxed tool cannot ask for more rights" {
  raider-supervise --sandbox -- true || skip "this kernel has no Landlock"
  supervise
  jsonl_script "echo '{\"type\":\"request.root\",\"root\":\"/\"}'; read -r a; read -r b" '"sandbox":{}'
  await
  has "$content" "a sandboxed tool cannot send 'request.root'"
  check 'map(.type) == ["tool.result"]' "$OUT"
}

@test "an owner has state of its own, but for that of the process" {
  supervise
  script 'cd "$RAIDER_STATE_DIR"; touch run/a conversation/a process/a'
  await
  script 'cd "$RAIDER_STATE_DIR"; touch run/b conversation/b' '"state":"agent_1"'
  await
  send '{"type":"reset","scope":"run","state":"agent_1"}'
  script 'cd "$RAIDER_STATE_DIR"; echo */*' '"state":"agent_1"'
  await
  same "$content" "conversation/b process/a"
  script 'cd "$RAIDER_STATE_DIR"; echo run/*'
  await
  same "$content" run/a
}

@test "resolve expands patterns as a shell would" {
  mkdir sub && touch a.c .b.c sub/c.c
  supervise
  send "{\"type\":\"resolve\",\"id\":1,\"root\":\"$ROOT\",\"patterns\":[\"*.c\",\"*/?.c\",\"*/\",\"x*\"]}"
  eventually grep -q resolved "$OUT"
  check '.[0].matches == [["a.c"], ["sub/c.c"], ["sub"], []]' "$OUT"
}

@test "an awaited job ends when its tool is cancelled or breaks the protocol" {
  supervise
  local starts='echo "{\"type\":\"job.started\",\"id\":\"j\",\"awaited\":true}"'
  jsonl_script "$starts; sleep 300"
  eventually grep -q job.started "$OUT"
  send '{"type":"cancel"}'
  await
  jsonl_script "$starts; echo garbage; sleep 300"
  await

  check 'map(.type) | .[:3] == ["job.started", "job.ended", "tool.result"] and .[3:] == .[:3]' "$OUT"
}

@test "images of the wrong shape fail the call, and base64 loses its line breaks" {
  supervise
  local images
  for images in '"x"' '{"media_type":"image/png","data":"AA"}' '["x"]' '[{"data":"AA"}]' \
    '[{"media_type":"image/png","data":1}]'; do
    echo "{\"type\":\"tool.result\",\"content\":\"\",\"images\":$images}" >result
    jsonl_script 'cat result'
    await
    has "$result $content" "failed the tool 'mine' broke the protocol in line 1: 'images' is no list"
  done

  printf '%s\n' '{"type":"tool.result","content":"","images":[{"media_type":"image/png","data":"AA\nBB\n"}]}' >result
  jsonl_script 'cat result'
  await
  check '.[-1].images == [{media_type: "image/png", data: "AABB"}]' "$OUT"
}
