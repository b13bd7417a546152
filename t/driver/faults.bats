# Surroundings that are broken or unusual.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/faults
load ../lib/sessions

setup() {
  common_setup
  replays_job
}

@test "a closed or full stdout is status 1, with the reason" {
  install_sample
  for command in "${RUNS[@]}" "${REPORTS[@]}" 'raider --help' 'raider provider list'; do
    attempt 1 "$command >&-"
    has "$output" "cannot write to standard output: Bad file descriptor"
    attempt 1 "$command >/dev/full"
    has "$output" "cannot write to standard output: No space left on device"
  done
  rm "$JOURNAL"
  check '[.[].type] | (indices("run.started") | length) == (indices("run.finished") | length)' \
    .raider/sessions/*.jsonl
}

@test "a closed or full stderr and a closed stdin lose nothing" {
  echo 'env: {CAUSES: a warning}' >.raider.yml
  for command in "${RUNS[@]}"; do
    for redirections in '<&- 2>&-' '2>/dev/full'; do
      attempt 0 "exec $redirections; $command"
      has "$output" "fertig ✓"
      [ "$(<grüße)" = née ]
    done
  done
  attempt 0 'raider --rpc <&-'
  attempt 0 'raider -i <&-'
  attempt 2 'raider <&-'
}

@test "without HOME, and under LC_ALL=C, all works that needs no home" {
  install_sample
  for command in "${RUNS[@]}"; do
    attempt 0 "unset HOME; export LC_ALL=C; $command"
    has "$output" "fertig ✓"
    [ "$(<grüße)" = née ]
  done
  for command in "${REPORTS[@]}"; do attempt 0 "unset HOME; export LC_ALL=C; $command"; done

  echo 'env: {A: b}' >.raider.yml
  attempt 1 'unset HOME; raider trust'
  has "$output" "HOME is not set"
  attempt 3 'unset HOME; raider provider list'
  has "$output" "HOME is not set"
}

@test "a missing TMPDIR fails the run at its first call, and no run without one" {
  for command in "${RUNS[@]}" 'raider tool glob <<<"{\"pattern\":\"*\"}"'; do
    attempt 1 "export TMPDIR=/no/such; $command"
    has "$output" "cannot keep temporary files in '/no/such': No such file or directory"
  done

  replays
  attempt 0 'TMPDIR=/no/such raider Go'
}

@test "a deleted directory is named, and --root works from it" {
  for command in "${RUNS[@]}" "${REPORTS[@]}"; do
    attempt 1 "mkdir gone; cd gone; rmdir ../gone; $command"
    has "$output" "cannot tell the current directory"
  done

  attempt 0 "mkdir gone; cd gone; rmdir ../gone; ${RUNS[0]} -r '$ROOT'"
  [ "$(<grüße)" = née ]
}

@test "a journal that the run's own command deletes is put back whole" {
  git init -q
  replays bash '{"command":"git clean -fdxq"}'

  attempt 0 "${RUNS[0]}"

  check 'map(.seq) == [range(1; length + 1)] and .[-1].status == "completed"' .raider/sessions/*.jsonl
  replays
  attempt 0 'raider --continue Again'
  has "$output" "1 run, 2 messages"
}

@test "a user who is not root gets the job done, and private journals" {
  needs_user
  for command in "${RUNS[@]}"; do
    attempt 0 "$(as_user "$command")"
    [ "$(<grüße)" = née ]
  done
  [ "$(stat -c %a .raider/sessions/*.jsonl | sort -u)" = 600 ]
}

@test "read-only folders that a command leaves in the scratch copy go with it" {
  needs_user
  replays bash '{"command":"mkdir -p a/b/c && chmod 0 a/b && chmod a-w a"}'
  raider-supervise --sandbox -- true || skip "this kernel has no sandbox"

  attempt 0 "$(as_user "raider --patch --allow Bash Go")"
}

@test "in a read-only directory a run says that it is not recorded, and a change is refused" {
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
  needs_user
  install_sample
  chmod 0 "$JOURNAL"

  attempt 1 "$(as_user 'raider session list')"

  has "$output" "Permission denied"
  lacks "$output" "no sessions"
}

@test "a journal that never confirms fails the run, with a document that says so" {
  executable "$TMP/stages/raider-journal" <<<$'#!/bin/sh\nexec sleep 300'
  model_calls write_file '{"path":"new","content":"x"}'

  RAIDER_EXEC_PATH=$TMP/stages run -1 --separate-stderr raider --json --dangerously-skip-permissions Go

  check '.[0].error == "raider-journal did not confirm a record in 30 seconds"'
  [[ ! -e new ]]
}
