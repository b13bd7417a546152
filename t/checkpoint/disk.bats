# Undo, --patch and replay without room, without a stdout, or with their recorder killed.
# shellcheck disable=SC2016,SC2154
load ../lib/common
load ../lib/faults

# A work tree whose one file a recorded run has changed.
changed_tree() {
  git init -q
  echo old >file
  replays bash '{"command":"seq 5000 >file"}'
  attempt 0 "${RUNS[0]}"
  SESSION=$(basename .raider/sessions/*.jsonl .jsonl)
}

@test "a closed or full stdout fails --patch, replay, doctor and acp, and the patch is not lost" {
  replays_job
  changed_tree
  replays write_file '{"path":"new","content":"precious"}'
  for redirection in '>&-' '>/dev/full'; do
    for command in doctor 'undo --dry-run' "replay $SESSION --dangerously-skip-permissions" \
      "acp <<<'{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\",\"params\":{\"protocolVersion\":1}}'" \
      "mcp serve <<<'{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}'"; do
      attempt 1 "raider $command $redirection"
      [[ $output =~ Bad\ file\ descriptor|No\ space\ left ]]
    done

    run -1 bash -c "raider --patch Go $redirection"
    has "$output" "cannot write to standard output"
    grep -q '^+precious' "$TMPDIR"/*.diff
    rm "$TMPDIR"/*.diff
  done
}

@test "--patch and replay name a TMPDIR that is full or missing, and change nothing" {
  replays_job
  changed_tree
  for command in '--patch Go' "replay $SESSION"; do
    on_full_disk "$TMPDIR" 1 "raider $command"
    has "$output" "No space left on device"
    [ -z "$(ls -A "$AFTER")" ]
    attempt 1 "TMPDIR=/no/such raider $command"
    has "$output" /no/such
  done
  seq 5000 | cmp - file
}

@test "an undo on a full disk changes nothing, and works once there is room" {
  replays_job
  changed_tree

  on_full_disk "$HOME" 1 'raider undo'
  has "$output" "No space left on device"
  seq 5000 | cmp - file

  on_full_disk "$ROOT" 1 'raider undo'
  has "$output" "No space left on device"
  seq 5000 | cmp - "$AFTER/file"
  attempt 0 "LC_ALL=C raider undo $(grep -oP "undo \K[^']*(?=' goes on)" <<<"$output")"
  [ "$(<file)" = old ]
}

@test "a checkpoint's recorder that is killed is named, and the run goes on" {
  replays_job
  git init -q
  replays bash '{"command":"echo >ready; until test -e gate; do sleep 0.01; done"}'
  start raider --dangerously-skip-permissions Go >"$TMP/said" 2>&1
  eventually test -e ready

  kill -KILL "$(pgrep -P "$pid" raider-checkpoi)"
  touch gate

  wait "$pid"
  has "$(<"$TMP/said")" SIGKILL
  run -1 raider undo
  has "$output" "the recording of that run broke off"
  nothing_stays
}
