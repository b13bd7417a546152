# raider replay.

load ../lib/common
load ../lib/undo

# recorded TURNS [OPTION...]: a session, whose id is then $ID
recorded() {
  does "$@"
  unset RAIDER_REPLAY
  ID=$(basename .raider/sessions/*.jsonl .jsonl)
}

@test "a session replays from the tree before its first change, with no key, and changes nothing here" {
  work_tree
  echo dirty >>file
  echo loose >untracked
  model_calls bash "{\"command\":\"pwd; cat $ROOT/file untracked; ls; git log --format=%s\"}"
  model_calls read_file '{"path":"file"}' edit_file '{"path":"file","old_string":"old","new_string":"new"}'
  model_says Done.
  model_calls bash '{"command":"cat file"}'
  model_says Again.
  raider -n --allow Bash --allow Edit One
  raider -n --allow Bash --continue Two
  rm untracked && echo later | tee file >added && git add file added && git commit -qm Later
  before=$(state && ls .raider/sessions)

  run -0 raider replay "$(basename .raider/sessions/*.jsonl .jsonl)" --allow Bash --allow Edit

  has "$output" "4 calls as recorded"
  [ "$(state && ls .raider/sessions)" = "$before" ]
  [ "$(model_requests)" = 5 ]
  [ -z "$(ls -A "$TMPDIR")" ]
}

@test "outside git the file tools' changes are rewound" {
  echo old >file
  recorded "$(writes file new; writes other x)"

  run -0 raider replay "${ID: -4}" --permission-mode acceptEdits

  has "$output" "4 calls as recorded"
}

@test "it stops at the first result that differs" {
  printf 'same\nthen\n' >file
  recorded "$(shell 'echo fine'; shell 'cat file'; shell '! grep -q now file || sleep 100')"
  printf 'same\nnow\n' >file

  run -1 raider replay "$ID" --allow Bash

  has "$output" 'call 2 differs: bash {"command":"cat file"}'
  has "$output" $'in line 2 of the result\n  recorded: "then"\n  replayed: "now"'
  [ -z "$(ls -A "$TMPDIR")" ]
}

@test "a journal grants nothing" {
  recorded "$(shell 'echo ran')"

  run -1 raider replay "$ID"

  has "$output" "recorded: succeeded"
  has "$output" "replayed: refused"
}

@test "it notices a rule that no longer refuses" {
  echo secret >private
  recorded '{"type":"tool.call","name":"read_file","arguments":{"path":"private"}}' --deny 'Read(./private)'

  raider replay "$ID" --deny 'Read(./private)'
  run -1 raider replay "$ID"

  has "$output" "recorded: refused"
}

@test "it tests the project's own tools and hooks as they are today" {
  executable .raider/tools/greet <<'EOF'
#!/bin/sh
[ "$1" = --describe ] && exec echo '{"name":"greet","description":"Greet","effect":"read","parameters":{"type":"object"}}'
echo hello
EOF
  recorded '{"type":"tool.call","name":"greet","arguments":{}}' --trust
  raider replay "$ID" --trust

  sed -i s/hello/goodbye/ .raider/tools/greet
  run -1 raider replay "$ID" --trust
  has "$output" 'replayed: "goodbye'

  echo '{hooks: {PreToolUse: [{hooks: [{type: command, command: "echo never >&2; exit 2"}]}]}}' >.raider/config.yml
  run -1 raider replay "$ID" --trust
  has "$output" "replayed: refused: never"
}

@test "a replayed command cannot write outside the copy" {
  recorded "$(shell "echo x >$TMP/outside")"
  rm "$TMP/outside"

  run -1 raider replay "$ID" --permission-mode bypassPermissions

  [ ! -e "$TMP/outside" ]
}

@test "a cancelled call is left out, and the next run still replays" {
  script <<<"$(shell 'echo one'; shell "touch $TMP/waiting; sleep 100")"
  start raider -n --allow Bash Go
  eventually test -e "$TMP/waiting"
  kill -INT "$pid"
  eventually is_gone "$pid"
  recorded "$(shell 'echo two')" --continue

  run -0 raider replay "$ID" --allow Bash

  has "$output" "2 calls as recorded"
}

@test "an unknown session and one with a subagent or a worktree are usage errors, and other words are a prompt" {
  run -2 raider replay 19990101
  recorded "$(shell true)"
  echo '{"type":"agent.started","v":1}' >>".raider/sessions/$ID.jsonl"
  run -2 raider replay "$ID"
  has "$output" "subagent cannot be replayed"
  sed -i s/agent.started/worktree.entered/ ".raider/sessions/$ID.jsonl"
  run -2 raider replay "$ID"
  has "$output" "worktree cannot be replayed"

  model_says Sure.
  run -0 raider -n replay it
  has "$output" Sure.
}
