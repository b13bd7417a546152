#!/usr/bin/env bats
# raider-journal history: what a resume replays.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/tools
load ../lib/schema
load ../lib/sessions
load ../lib/limits

texts() { raider-journal history 3f2a "$@" 2>/dev/null | jq -r '.content // .type' | paste -sd,; }

# compacted RUN SUMMARY
compacted() {
  echo "{\"type\":\"history.compacted\",\"run\":\"$1\",\"history\":[$(says "$1" user "$2"),
    {\"type\":\"tool.call\",\"call\":\"c1\",\"name\":\"bash\"},{\"type\":\"tool.result\",\"call\":\"c1\",\"content\":\"kept\"}]}" | jq -c .
}

@test "only runs with an answer are replayed, and only those after a /clear" {
  install_sample
  same "$(texts)" ""
  install_sample 12d
  run -0 --separate-stderr raider-journal history 3f2a

  check 'map(keys) == [range(2) | ["content", "role", "type"]]'
  has "$stderr" "run r2 never ended"
}

@test "the notes and the tasks go to the status descriptor" {
  install_sample 12d
  echo '{"type":"todo.updated","todos":[{"content":"of todo_write"},{"id":"2","content":"a task"}]}' >>"$JOURNAL"

  run -0 --separate-stderr raider-journal history 3f2a --status-fd 5 5>status

  [ -z "$stderr" ]
  check 'map(.type) == ["notice", "notice", "notice", "session.resumed"]' status
  check 'last | .runs == 2 and .messages == 2 and (.todos | map(.id)) == ["2"]' status
  fits_schema journal:status status
  echo '{"type":"history.cleared"}' >>"$JOURNAL"
  raider-journal history 3f2a --status-fd 5 5>status
  check 'last | .messages == 0 and .todos == []' status
}

@test "a compaction replaces what came before it" {
  { says r1 user q1 && says r1 assistant a1 && says r2 user q2 && compacted r2 summary && says r2 assistant a2; } | journal "$SAMPLE"

  same "$(texts)" summary,a2
  same "$(texts --full)" summary,tool.call,kept,a2
}

@test "a compaction in a run without an answer counts only in full" {
  { says r1 user q1 && says r1 assistant a1 && says r2 user q2 && compacted r2 summary; } | journal "$SAMPLE"

  same "$(texts)" q1,a1
  same "$(texts --full)" summary,tool.call,kept
}

@test "a compaction that is torn or has no history loses nothing" {
  { says r1 user q1 && echo '{"type":"history.compacted","run":"r1"}' && says r1 assistant a1 && compacted r1 summary | head -c 90; } | journal "$SAMPLE"

  same "$(texts)" q1,a1
  same "$(texts --full)" q1,a1
}

@test "in full, a result without its call and a turn without its calls are left out" {
  journal "$SAMPLE" <<END
$(says r1 user q1)
{"type":"tool.result","run":"r1","call":"c1","content":"orphan"}
{"type":"message","run":"r1","role":"system","content":"no role of the conversation"}
{"type":"model.turn","run":"r1","content":"I will call","calls":[{"call":"c2","id":"x"}]}
{"type":"run.started","run":"r2"}
$(says r2 user q2)
END

  same "$(texts --full)" q1,q2
}

@test "limit: the history of a resume, unless a compaction has replaced it" {
  capped
  scripts
  install_sample '12,$d'
  says r1 user "$(bytes $((1 << 20)))" >line
  for _ in {1..32}; do cat line; done >>"$JOURNAL"
  for depth in answers full; do
    refuses 1 "history is larger than 32 MiB" raider --continue --history "$depth" Go
  done
  raider session show 3f2a >/dev/null

  echo '{"type":"history.compacted","history":[{"type":"message","role":"user","content":"short"}]}' >>"$JOURNAL"
  run -0 raider-journal history 3f2a
  check 'map(.content) == ["short"]'
  run -0 raider-journal history 3f2a --full
  check 'map(.content) == ["short"]'
}

@test "limit: 64 MiB of images, of which the oldest are left out" {
  capped
  for text in one two three; do
    printf '{"type":"message","role":"user","content":"%s","images":[{"data":"' "$text"
    head -c 22M /dev/zero | tr '\0' A
    echo '"}]}'
  done | journal "$SAMPLE"

  raider-journal history 3f2a --full | cut -c1-30 >starts

  same "$(grep -o '"one"\|"images"' starts | xargs)" "one images images"
}
