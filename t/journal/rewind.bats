#!/usr/bin/env bats
# What `history` makes of a session that was rewound, and of an earlier point in it.
load ../lib/common

turn() {
  printf '%s\n' '{"type":"run.started"}' \
    "{\"type\":\"message\",\"role\":\"user\",\"content\":\"$1\"}" \
    "{\"type\":\"todo.updated\",\"todos\":[{\"id\":\"1\",\"content\":\"$1\",\"status\":\"pending\"}]}" \
    '{"type":"message","role":"assistant","content":"ok"}' '{"type":"run.finished","status":"completed"}'
}
rewound() { echo "{\"type\":\"history.rewound\",\"before\":\"$1\"}"; }
record() { raider-journal tee >/dev/null && id=$(basename .raider/sessions/*.jsonl .jsonl); }
prompts() { raider-journal history "$id" "$@" | jq -sj 'map(select(.role == "user").content) | join(" ")'; }

@test "a rewind takes runs, a /clear and tasks out of the history, but not out of the journal" {
  record < <(turn one; turn two; echo '{"type":"history.cleared"}'; turn three; rewound r3; turn four; rewound r2)

  [ "$(prompts)" = one ]
  [ "$(prompts --full)" = one ]
  raider-journal history "$id" --status-fd 4 4>status
  check '.[-1].todos[0].content == "one"' status
  has "$(raider session show "$id")" three
}

@test "history --before gives the conversation as it was when that run began" {
  record < <(turn one; turn two; rewound r2; turn three; turn four)

  [ "$(prompts --before r1)" = "" ]
  [ "$(prompts --before r4 --full)" = "one three" ]
  [ "$(prompts)" = "one three four" ]
  run -2 raider-journal history "$id" --before r9
  has "$output" "no run 'r9'"
}
