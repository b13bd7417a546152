# Running out of disk, descriptors, processes and memory.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/faults
load ../lib/sessions

setup() {
  common_setup
  replays_job
}

@test "on a full disk a run answers, says that it is not recorded, and leaves no stump" {
  install_sample
  for command in "${RUNS[0]}" "${RUNS[@]:4}"; do
    on_full_disk "$ROOT" 0 "$command"
    [[ $output =~ not\ recorded:\ cannot.*No\ space\ left ]]
    has "$output" "fertig ✓"
    [ "$(find "$AFTER" -type f)" = "$AFTER/.raider/sessions/$SAMPLE.jsonl" ]
  done
}

@test "on a full disk what would be stored fails, and what was stored stays" {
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
  replays bash '{"command":"seq 5000"}'
  attempt 0 "${RUNS[0]}"
  on_full_disk "$ROOT" 0 "${RUNS[0]} --continue"
  has "$output" "its record has gaps"

  replays
  attempt 0 "raider -r '$AFTER' --continue --history full Again"
  has "$output" "resumed session"
}

@test "a full HOME stops no run, and no grant is half made" {
  echo 'env: {A: b}' >.raider.yml
  for command in "${RUNS[0]}" "${RUNS[@]:4}"; do
    on_full_disk "$HOME" 0 "$command"
    has "$output" "fertig ✓"
  done

  on_full_disk "$HOME" 1 'raider trust'
  has "$output" "No space left on device"
  [ -z "$(find "$AFTER" -type f)" ]
}

@test "with a full TMPDIR the calls that need room say so, and the others work" {
  echo old >file
  replays read_file '{"path":"file"}' bash '{"command":"seq 100000"}' \
    write_file '{"path":"file","content":"new"}' bash '{"command":"true","run_in_background":true}' \
    task_create '{"subject":"a","description":"b"}'

  on_full_disk "$TMPDIR" 0 "${RUNS[2]}"

  check 'map(select(.type == "tool.result")) | map(.ok) == [true, true, false, false, false]
    and (.[2:] | all(.content | test("No space left on device")))'
  [ "$(<file)" = old ]
  [ -z "$(ls -A "$AFTER")" ]
}

@test "under any limit of descriptors a run does its job or names that limit" {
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

@test "calls that run side by side outlast a lack of descriptors" {
  echo text >file
  jq -nc 'range(32) | {type: "tool.call", name: "read_file", arguments: {path: "file"}}' >calls
  replays
  cat "$RAIDER_REPLAY" >>calls

  attempt 0 'RAIDER_REPLAY=calls prlimit --nofile=40 raider --events Go'

  check 'map(select(.type == "tool.result").content)
    | length == 32 and all(test("text|Too many open files"))'
}

@test "a search that lacks descriptors says so rather than find less" {
  mkdir -p a/b/c/d
  echo needle | tee a/b/c/d/file{1..40} >/dev/null
  for limit in {4..12}; do
    run bash -c "exec 3>&- 4>&-; prlimit --nofile=$limit '$BUILD/libexec/raider/raider-tool-grep' <<<'{\"pattern\":\"needle\"}'"
    [[ $(grep -c /file <<<"$output") == 40 || $output =~ Too\ many\ open\ files|Error\ 24|not\ be\ read|nreadable ]]
  done
}

@test "under any limit of processes a run does its job or names that limit" {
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
  ! is_sanitized || skip "a sanitized build cannot run under a cap on memory"

  attempt 1 'prlimit --as=40000000 raider-encode --json </dev/zero'

  has "$output" "raider-encode: out of memory"
}
