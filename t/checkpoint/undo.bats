# raider undo and /undo.

load ../lib/common
load ../lib/undo
load ../lib/rpc
load ../lib/agents

@test "undo restores bytes, modes, symlinks, created and deleted files of random runs" {
  /usr/bin/python3 -B "$REPO/t/lib/undo_property.py" {1..8}
}

@test "after random runs, kills and undos, no content that was there before an undo is out of reach" {
  /usr/bin/python3 -B "$REPO/t/lib/nothing_lost_property.py" {1..8}
}

@test "undo last takes the newest session, and no earlier one in its place" {
  work_tree
  does "$(writes note hi)"
  run -0 raider undo last --dry-run
  has "$output" note

  does "$(shell true)"
  run -2 raider undo last
  [ -e note ]
}

@test "undo takes back commands and edits, and git's own files stay as they were" {
  work_tree
  echo stashed >file && git stash -q
  echo staged >file && git add file
  echo unstaged >file
  printf 'sessions/\nlib/\n' | install -D -m 644 /dev/stdin .raider/.gitignore
  before=$(state)
  does "$(writes new/deep/note hi; shell 'echo more >>file; rm .gitignore')"

  run -0 --separate-stderr raider undo

  [ "$output" = $'restored .gitignore\nrestored file\nremoved new/\nremoved new/deep/\nremoved new/deep/note' ]
  [ "$(state)" = "$before" ]
  [ -z "$(find ~/.raider/undo ! -type l -perm /077)" ]
}

@test "outside git it takes back the file tools' changes, and says so" {
  echo old >file
  does "$(writes file new; shell 'echo x >by-command')"

  run -0 raider undo

  has "$output" "only the file tools' changes"
  [ "$(cat file)" = old ]
  [ -e by-command ]
}

@test "a file that has changed since stops the whole undo" {
  work_tree
  does "$(shell 'echo run >file; echo run >other')"
  echo mine >>file

  run -1 raider undo

  has "$output" "changed in the meantime: 'file'"
  [ "$(cat file other)" = $'run\nmine\nrun' ]
}

@test "later work on other files stays, and so does a new folder that holds some" {
  work_tree
  does "$(shell 'mkdir new; echo run >new/theirs')"
  echo mine | tee file >new/mine

  raider undo

  [ "$(cat file new/*)" = $'mine\nmine' ]
}

@test "--dry-run only tells" {
  does "$(writes note hi)"

  run -0 --separate-stderr raider undo --dry-run

  [ "$output" = "would remove note" ]
  [ -e note ]
}

@test "an id picks a session or a checkpoint" {
  does "$(writes one 1)"
  first=$(raider-checkpoint list | jq -r .session)
  does "$(writes two 2)"

  raider undo "${first: -4}"
  [ "$(ls)" = two ]
  run -1 raider undo "$first"
  has "$output" "is taken back"
  raider undo "$(raider-checkpoint list | jq -sr '.[0].id')"
  [ "$(ls)" = $'one\ntwo' ]
  run -2 raider undo 19990101
}

@test "other words make it a prompt" {
  model_says "Use git revert."
  run -0 --separate-stderr raider -n undo my last commit
  [ "$output" = "Use git revert." ]
}

@test "a run that cannot change anything starts no recorder, and one that does not leaves no checkpoint" {
  work_tree
  script <<<"$(shell 'cat file'; echo '{"type":"tool.call","name":"read_file","arguments":{"path":"file"}}')"
  raider -n --permission-mode auto --fail-on-denied Go
  [ ! -e ~/.raider/undo ]

  does "$(shell 'touch file; echo x >build.log')"
  run -1 raider undo
  has "$output" "nothing to undo"
}

@test "commands outside git, --no-session and a worktree record nothing" {
  does "$(shell 'echo x >a')"
  does "$(writes b x)" --no-session
  work_tree
  does "$(echo '{"type":"tool.call","name":"enter_worktree","arguments":{"name":"w"}}'; writes c x)"

  [ -e .raider/worktrees/w/c ]
  [ ! -e ~/.raider/undo ]
}

@test "a subagent's changes belong to its caller's run" {
  work_tree
  for_prompt Go model_calls agent "$(spawns Change)"
  for_prompt Change model_calls bash '{"command":"echo new >file"}' write_file '{"path":"a.log","content":"x"}'
  for_prompt Change model_says Changed.
  for_prompt Go model_says Done.
  for_prompt Go model_says Done.
  raider -n --permission-mode bypassPermissions Go
  [ "$(cat file a.log)" = $'new\nx' ]

  raider undo

  [ "$(cat file)" = old ]
  [ ! -e a.log ]
}

@test "/undo goes back run by run, and the model hears of it" {
  for name in one two; do
    model_calls write_file "{\"path\":\"$name\",\"content\":\"x\"}"
    model_says Done.
  done
  model_says Noted.
  rpc_start -i --permission-mode acceptEdits
  for line in One Two /undo /undo /undo Next; do
    rpc_send "{\"type\":\"prompt\",\"id\":1,\"content\":\"$line\"}"
  done
  rpc_await reply 6
  rpc_end

  check 'map(select(.type == "reply")) | (.[2].text | startswith("removed two")) and
    (.[3].text | startswith("removed one")) and (.[4].error | startswith("nothing to undo"))' "$EVENTS"
  has "$(cat "$MODEL/4.json")" "The user took back"
  [ -z "$(ls)" ]
}

@test "a run that is cancelled or killed can be undone" {
  work_tree
  for signal in INT KILL; do
    rm -rf .raider
    script <<<"$(shell 'echo new >file; sleep 60')"
    start raider -n --allow Bash Go
    eventually grep -q new file
    kill -"$signal" -- -"$pid"
    wait "$pid" || true
    raider undo
    [ "$(cat file)" = old ]
  done
}

@test "two runs at once each get their checkpoint" {
  work_tree
  mkfifo "$TMP/hold"
  script <<<"$(writes slow x; echo '{"type":"tool.call","name":"hold","arguments":{}}')"
  executable "$TMP/tool" <<EOF
#!/bin/sh
[ "\$1" = --describe ] && exec echo '{"name":"hold","description":"Wait","effect":"read","parameters":{"type":"object"}}'
cat "$TMP/hold"
EOF
  start raider -n --permission-mode acceptEdits --tool "$TMP/tool" Go
  eventually test -e slow
  does "$(writes quick x)"
  echo >"$TMP/hold"
  wait "$pid"

  run -0 raider-checkpoint list
  check 'map(.paths) == [["slow"], ["quick"]]'
}
