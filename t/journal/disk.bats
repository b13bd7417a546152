# Recording a session on a disk that is full, read-only or changed under the run.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/faults
load ../lib/sessions

@test "on a full disk a run answers, says that it is not recorded, and leaves no stump" {
  replays_job
  install_sample
  for command in "${RUNS[0]}" "${RUNS[@]:4}"; do
    on_full_disk "$ROOT" 0 "$command"
    [[ $output =~ not\ recorded:\ cannot.*No\ space\ left ]]
    has "$output" "fertig ✓"
    [ "$(find "$AFTER" -type f)" = "$AFTER/.raider/sessions/$SAMPLE.jsonl" ]
  done
}

@test "on a full disk what would be stored fails, and what was stored stays" {
  replays_job
  install_sample
  echo 'temperature: 0.5' >.raider.yml
  printf 'sessions/\n' >.raider/.gitignore
  for command in 'session fork 3f2a' 'config migrate' --export-skill; do
    on_full_disk "$ROOT" 1 "raider $command"
    has "$output" "No space left on device"
    diff -r -x '*.lock' "$ROOT" "$AFTER"
  done
  on_full_disk "$ROOT" 0 'raider session rm 3f2a'
}

@test "a journal that filled the disk resumes once there is room" {
  replays_job
  replays bash '{"command":"seq 5000"}'
  attempt 0 "${RUNS[0]}"
  on_full_disk "$ROOT" 0 "${RUNS[0]} --continue"
  has "$output" "its record has gaps"

  replays
  attempt 0 "raider -r '$AFTER' --continue --history full Again"
  has "$output" "resumed session"
}

@test "a journal that the run's own command deletes is put back whole" {
  replays_job
  git init -q
  replays bash '{"command":"git clean -fdxq"}'

  attempt 0 "${RUNS[0]}"

  check 'map(.seq) == [range(1; length + 1)] and .[-1].status == "completed"' .raider/sessions/*.jsonl
  replays
  attempt 0 'raider --continue Again'
  has "$output" "1 run, 2 messages"
}

@test "in a read-only directory a run says that it is not recorded, and a change is refused" {
  replays_job
  needs_user
  install_sample
  local locked='chmod -R a-w .; trap "chmod -R u+w ." EXIT;'
  for command in "${RUNS[0]}" "${RUNS[@]:4}"; do
    attempt 0 "$(as_user "$locked $command")"
    [[ $output =~ not\ recorded:\ cannot.*Permission\ denied ]]
    has "$output" "fertig ✓"
  done
  for command in "${REPORTS[@]}"; do attempt 0 "$(as_user "$locked $command")"; done
  for command in '--continue Go' 'session fork 3f2a' 'session rm 3f2a' --export-skill; do
    attempt 1 "$(as_user "$locked raider $command")"
    has "$output" "Permission denied"
  done
  cmp "$JOURNAL" "$REPO/t/cases/journal-v1.jsonl"
}

@test "a session that may not be read is not passed off as none" {
  replays_job
  needs_user
  install_sample
  chmod 0 "$JOURNAL"

  attempt 1 "$(as_user 'raider session list')"

  has "$output" "Permission denied"
  lacks "$output" "no sessions"
}

@test "a journal that never confirms fails the run, with a document that says so" {
  replays_job
  executable "$TMP/stages/raider-journal" <<<$'#!/bin/sh\nexec sleep 300'
  model_calls write_file '{"path":"new","content":"x"}'

  RAIDER_EXEC_PATH=$TMP/stages run -1 --separate-stderr raider --json --dangerously-skip-permissions Go

  check '.[0].error == "raider-journal did not confirm a record in 30 seconds"'
  [[ ! -e new ]]
}
