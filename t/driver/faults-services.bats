# Faults under the Hall, the ACP agent, undo, --patch and replay.
# shellcheck disable=SC2016,SC2154
load ../lib/common
load ../lib/faults
load ../lib/acp
load ../lib/hall

setup() {
  common_setup
  replays_job
}

# A work tree whose one file a recorded run has changed.
changed_tree() {
  git init -q
  echo old >file
  replays bash '{"command":"seq 5000 >file"}'
  attempt 0 "${RUNS[0]}"
  SESSION=$(basename .raider/sessions/*.jsonl .jsonl)
}

@test "a closed or full stdout fails --patch, replay, doctor and acp, and the patch is not lost" {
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
  changed_tree

  on_full_disk "$ROOT" 1 'raider undo'

  has "$output" "No space left on device"
  seq 5000 | cmp - "$AFTER/file"
  attempt 0 "unset HOME; LC_ALL=C raider undo -r '$AFTER'"
  [ "$(<"$AFTER/file")" = old ]
}

@test "a checkpoint's recorder that is killed is named, and the run goes on" {
  git init -q
  replays bash '{"command":"echo >ready; until test -e gate; do sleep 0.01; done"}'
  start raider --dangerously-skip-permissions Go >"$TMP/said" 2>&1
  eventually test -e ready

  kill -KILL "$(pgrep -P "$pid" raider-checkpoi)"
  touch gate

  wait "$pid"
  has "$(<"$TMP/said")" SIGKILL
  nothing_stays
}

@test "an ACP prompt fails by name when its raider is killed, and a killed agent leaves nothing" {
  replays bash '{"command":"echo $$ >tool; sleep 300"}'
  acp_start --dangerously-skip-permissions
  for victim in raider agent; do
    rm -f tool
    new_session
    prompt Go
    eventually test -s tool
    if [ "$victim" = agent ]; then
      kill -KILL "$pid"
    else
      kill -KILL "$(pgrep -P "$pid" -x raider)"
      answered
      check '.[0].error.message | test("SIGKILL")'
    fi
    eventually is_gone "$(<tool)"
  done
  eventually nothing_stays
}

@test "a Hall reports a run that is killed, and goes on" {
  replays bash '{"command":"test -e tool || { echo $$ >tool; sleep 300; }"}'
  hall_config '    permission_mode: bypassPermissions'
  hall_start
  spawn bjorn Go
  eventually test -s tool

  kill -KILL "$(pgrep -P "$hall" -x raider)"

  hall_await 'raider.done.*KILL'
  eventually is_gone "$(<tool)"
  run -0 --separate-stderr raider hall spawn bjorn Again --attach
  check '.[-1].status == "completed"'
  raider hall stop
  eventually nothing_stays
}

@test "a Hall on a full disk refuses a mission that it cannot keep, and takes one when it can" {
  hall_config
  on_full_disk "$ROOT" 0 'mv filler "$TMPDIR/filler"; raider hall start --daemon
    cat /dev/zero >filler 2>/dev/null; raider hall spawn bjorn Go; echo "refused with $?"
    rm "$TMPDIR/filler"; : >filler; raider hall spawn bjorn Go --attach; raider hall stop'

  [[ $output =~ No\ space\ left.*refused\ with\ 1.*fertig ]]
}

@test "a Hall needs no HOME, root or open stderr, and outlasts a lack of descriptors" {
  needs_user
  hall_config
  export CLIENTS='import socket
links = [socket.socket(socket.AF_UNIX) for _ in range(60)]
for link in links:
    link.connect(".raider-hall.socket")'

  run -0 bash -c "$(as_user 'unset HOME; export LC_ALL=C
    prlimit --nofile=40 raider hall start --daemon <&- 2>&- 3>&-; /usr/bin/python3 -c "$CLIENTS"
    until raider hall status || ((SECONDS > 30)); do sleep 0.01; done
    raider hall spawn bjorn Go --attach; raider hall stop')"

  has "$output" "fertig ✓"
  eventually nothing_stays
}
