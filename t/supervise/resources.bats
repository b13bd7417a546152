# Tool calls that run out of temporary space or descriptors.
load ../lib/common
load ../lib/faults

@test "with a full TMPDIR the calls that need room say so, and the others work" {
  replays_job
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

@test "calls that run side by side outlast a lack of descriptors" {
  replays_job
  echo text >file
  jq -nc 'range(32) | {type: "tool.call", name: "read_file", arguments: {path: "file"}}' >calls
  replays
  cat "$RAIDER_REPLAY" >>calls

  attempt 0 'RAIDER_REPLAY=calls prlimit --nofile=40 raider --events Go'

  check 'map(select(.type == "tool.result").content)
    | length == 32 and all(test("text|Too many open files"))'
}
