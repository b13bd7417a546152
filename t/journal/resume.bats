#!/usr/bin/env bats
# Recording and continuing sessions, through raider.
load ../lib/common
load ../lib/tools
load ../lib/schema
load ../lib/rpc
load ../lib/sessions

@test "a run starts a session, names it, and records the whole of it in private" {
  seq 2000 >long.txt
  model_calls read_file '{"path":"long.txt"}' bash '{"command":"touch x"}'
  model_says "Numbers."

  run -0 --separate-stderr raider -k sk-a-secret-key "Read it; my key is sk-a-secret-key"

  local journals=(.raider/sessions/*.jsonl)
  has "$stderr" "$(basename "${journals[0]}" .jsonl)"
  check 'map(.type | select(startswith("model.") | not)) | .[:5] + .[-3:] ==
    ["session.created", "run.started", "message", "tool.call", "tool.result", "tool.result", "message", "run.finished"]' "${journals[@]}"
  check 'any(.type == "permission.denied") and any(.content // "" | test("2000\t2000"))' "${journals[@]}"
  run -1 grep sk-a-secret-key "${journals[@]}"
  holds .raider/.gitignore 'sessions/\nlib/\n/.gitignore\n'
}

@test "with a machine format the document names the session; --no-session records nothing" {
  model_says one
  model_says two
  raider --no-session hello
  [ ! -e .raider/sessions ]

  run -0 --separate-stderr raider --json hello

  [ -z "$stderr" ]
  [ -f "$(jq -r .session.path <<<"$output")" ]
}

@test "--history answers replays inputs and answers of the newest session, and runs nothing again" {
  model_says "Other."
  model_calls bash '{"command":"echo ran >>log"}'
  model_says "Logged."
  model_turn '{"raw":{"status":400,"body":"{}"}}'
  model_says "Yes."
  raider "An older session"
  raider --dangerously-skip-permissions "Log it"
  run -1 raider --continue "This one fails"

  run -0 --separate-stderr raider --continue --history answers "Did you?"

  same "$(conversation 4)" $'user: Log it\nassistant: Logged.\nuser: Did you?'
  has "$stderr" "2 runs, 2 messages"
  holds log 'ran\n'
  run -0 raider session list --json
  check '.[0].sessions | map(.runs) == [3, 1]'
}

@test "the context is built afresh on a resume" {
  model_says one
  model_says two
  echo "Speak Latin." >.raider.md
  raider hello
  echo "Speak Greek." >.raider.md

  raider --continue again

  has "$(cat "$MODEL/1.json")" "Speak Greek."
  lacks "$(cat "$MODEL/1.json")" "Speak Latin."
}

@test "a journal of release 0.504 goes on, after its /clear, and the crash is reported" {
  install_sample
  model_says "Hello."

  run -0 --separate-stderr raider --session 3f2a --history answers "Hi"

  same "$(conversation 0)" "user: Hi"
  has "$stderr" "run r2 never ended"
  has "$stderr" "call c2 (bash) of run r2 has no result: its outcome is unknown"
  check '.[20] | .seq == 21 and .run == "r3" and .type == "run.started"' "$JOURNAL"
}

@test "a resume replays calls and unfinished runs, and leaves no call unanswered" {
  install_sample 12d
  model_says "Checking."

  raider --session 3f2a "Go on"

  check '.[0].messages | [.[].tool_calls[]?.id] as $calls | $calls == [.[].tool_call_id // empty] and ($calls | length) == 4' "$MODEL/0.json"
  has "$(conversation 0)" "user: List the files, then run the build."
  has "$(conversation 0 | tail -2)" "Its outcome is unknown"
}

@test "whichever line of a journal is damaged, it resumes in full" {
  local line
  echo '{"type":"message","role":"assistant","content":"fine"}' >script
  for line in {1..20}; do
    install_sample "${line}s/...$//; 12d"
    run -0 raider -e replay -o file=script --session 3f2a --history full "Go on"
  done
  has "$output" "skipped damaged lines: 19"
}

# talk PROMPT...: one conversation
talk() {
  local prompt count=0
  rpc_start
  for prompt; do
    rpc_send "{\"type\":\"prompt\",\"id\":\"$((++count))\",\"content\":\"$prompt\"}"
    rpc_await reply "$count"
  done
  rpc_end
}

@test "a session resumes from its compaction, and whole after one that failed" {
  model_says "first answer $(seq -s ' ' 500)"
  model_says "the summary"
  model_says "Resumed."
  talk "first question" /compact
  raider --continue "Go on"
  has "$(conversation 2)" "the summary"
  lacks "$(conversation 2)" "first answer"

  model_says "second answer $(seq -s ' ' 500)"
  model_turn '{"raw":{"status":400,"body":"{}"}}'
  model_says "Resumed."
  talk "second question" /compact
  raider --continue "Go on"
  has "$(conversation 5)" $'user: second question\nassistant: second answer'
}

@test "a /clear is recorded, and a resume starts after it" {
  model_says one
  model_says two
  model_says three
  talk before /clear after

  raider --continue "Go on"

  same "$(conversation 2)" $'user: after\nassistant: two\nuser: Go on'
}

@test "after half a line the resume warns, keeps the rest and starts a new line" {
  install_sample 11q
  printf '{"type":"run.sta' >>"$JOURNAL"
  model_says "Dawn."

  run -0 --separate-stderr raider --continue "When?"

  same "$(grep -c 'damaged lines' <<<"$stderr")" 1
  has "$(conversation 0)" "sail at dawn"
  sed 12d "$JOURNAL" >rest
  check 'last | .type == "run.finished" and .run == "r2"' rest
}

@test "a session that another raider has open is exit 4, before any output" {
  model_stalls
  start raider "A long one"
  eventually test -e "$MODEL/0.json"

  run -4 --separate-stderr raider --continue --stream-json "Me too"

  [ -z "$output" ]
  has "$stderr" "is in use"
}

@test "the journal's reason counts also when its exit is noticed at the same time" {
  executable "$TMP/swapped/raider-journal" <<EOS
#!/bin/sh
[ "\$1" = tee ] || exec "$BUILD/bin/raider-journal" "\$@"
kill -STOP \$PPID
echo \$\$ >"$TMP/journal"
exec "$BUILD/bin/raider-journal" "\$@"
EOS
  model_says unused
  RAIDER_EXEC_PATH=$TMP/swapped start raider --session beef hello
  eventually test -s "$TMP/journal"
  eventually is_gone "$(<"$TMP/journal")"
  kill -CONT "$pid"

  wait "$pid" || status=$?
  [ "$status" = 2 ]
}

@test "an unknown session is exit 2, and the model is not asked" {
  model_start

  run -2 raider --session beef hello
  run -2 raider --continue hello
  same "$(model_requests)" 0
}

@test "session resume is the REPL, and goes with no other way to name a session or a format" {
  install_sample 11q
  model_says "Dawn."
  local flag
  for flag in --json -p --continue --no-session; do
    run -2 raider session resume 3f2a "$flag"
  done

  run -0 raider session resume 3f2a <<<"When?"

  has "$(conversation 0)" $'sail at dawn.\nuser: When?'
}

@test "a full disk is a warning, and the run goes on" {
  model_says "$(seq -s ' ' 2000)"

  run -0 bash -c 'trap "" XFSZ; ulimit -f 2; raider hello 2>&1'

  has "$output" "1999 2000"
  has "$output" "its record has gaps"
}

@test "the tasks come back with the session" {
  model_calls task_create '{"subject":"Sail","description":"At dawn"}'
  model_says "Noted."
  model_calls task_create '{"subject":"Return","description":"At dusk"}' task_list '{}'
  model_says "Two."
  raider "Plan"
  fits_schema journal .raider/sessions/*.jsonl

  raider --continue "More"

  same "$(model_heard 3)" $'#1 [pending] Sail\n#2 [pending] Return'
}

@test "the history of a session feeds the engine alone" {
  install_sample 11q
  model_says "At dawn."
  echo '{"type":"message","role":"user","content":"When?"}' >question.jsonl

  run -0 bash -o pipefail -c 'raider-journal history 3f2a | cat - question.jsonl | raider-engine -e openai'

  check 'any(.type == "message" and .content == "At dawn.")'
  has "$(conversation 0)" $'sail at dawn.\nuser: When?'
}

@test "the calls of a session can be counted with jq" {
  install_sample

  run -0 bash -o pipefail -c "raider session show 3f2a --events | jq -r 'select(.type == \"tool.call\").name' | sort | uniq -c"

  same "$(xargs <<<"$output")" "1 bash 1 list_files 2 read_file"
}
