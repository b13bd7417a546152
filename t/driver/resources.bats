# A run that lacks descriptors, processes or memory.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/faults

@test "under any limit of descriptors a run does its job or names that limit" {
  replays_job
  local limit command failures=0
  for command in "${RUNS[0]}" "${RUNS[@]:4}"; do
    for limit in {6..20} 32; do
      rm -f grüße
      run bash -c "exec 3>&- 4>&-; prlimit --nofile=$limit $command"
      echo "$limit: $status: $command"
      nothing_stays
      if [[ $output == *"Too many open files"* ]]; then ((++failures)); else [ "$(<grüße)" = née ]; fi
      [[ $output == *"fertig ✓"* && $status == 0 || $output == *"Too many open files"* && $status == 1 ]]
    done
    [ "$status" = 0 ]
  done
  ((failures > 0))
}

@test "under any limit of processes a run does its job or names that limit" {
  replays_job
  ((EUID == 0)) || skip "needs root, for a user who has no other process"
  ! is_sanitized || skip "the leak checker needs a thread of its own"
  needs_user
  for command in "${RUNS[2]}" "${RUNS[@]:4}"; do
    for limit in {1..9}; do
      rm -f grüße
      run bash -c "$(as_user "exec prlimit --nproc=$limit $command")"
      echo "$limit: $status: $command"
      nothing_stays
      [[ $output == *"fertig ✓"* && $status == 0 || $output == *"temporarily unavailable"* && $status == 1 ]]
    done
    [ "$(<grüße)" = née ]
  done

  echo née | tee file{1..64} >/dev/null
  attempt 0 "$(as_user "exec prlimit --nproc=1 '$BUILD/libexec/raider/raider-tool-grep' <<<'{\"pattern\":\"née\"}'")"
  [ "${#lines[@]}" -ge 64 ]
}

@test "a lack of memory is called that" {
  replays_job
  ! is_sanitized || skip "a sanitized build cannot run under a cap on memory"

  attempt 1 'prlimit --as=40000000 raider-encode --json </dev/zero'

  has "$output" "raider-encode: out of memory"
}
