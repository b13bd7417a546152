# A run whose streams, directories or user are broken or unusual.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/faults
load ../lib/sessions

@test "a closed or full stdout is status 1, with the reason" {
  replays_job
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
  replays_job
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
  replays_job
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
  replays_job
  for command in "${RUNS[@]}" 'raider tool glob <<<"{\"pattern\":\"*\"}"'; do
    attempt 1 "export TMPDIR=/no/such; $command"
    has "$output" "cannot keep temporary files in '/no/such': No such file or directory"
  done

  replays
  attempt 0 'TMPDIR=/no/such raider Go'
}

@test "a deleted directory is named, and --root works from it" {
  replays_job
  for command in "${RUNS[@]}" "${REPORTS[@]}"; do
    attempt 1 "mkdir gone; cd gone; rmdir ../gone; $command"
    has "$output" "cannot tell the current directory"
  done

  attempt 0 "mkdir gone; cd gone; rmdir ../gone; ${RUNS[0]} -r '$ROOT'"
  [ "$(<grüße)" = née ]
}

@test "a user who is not root gets the job done, and private journals" {
  replays_job
  needs_user
  for command in "${RUNS[@]}"; do
    attempt 0 "$(as_user "$command")"
    [ "$(<grüße)" = née ]
  done
  [ "$(stat -c %a .raider/sessions/*.jsonl | sort -u)" = 600 ]
}
