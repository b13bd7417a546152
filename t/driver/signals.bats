# Signals and stages that fail.
load ../lib/common

# Starts a run whose tool leaves a detached grandchild and then waits.
start_busy() {
  model_calls bash '{"command":"setsid sleep 300 & echo $! > stray; echo $$ > tool; wait"}'
  start raider --dangerously-skip-permissions "$@" Go >out 2>err
  eventually test -s tool
}

ends_with() {
  local status=0
  wait "$pid" || status=$?
  [ "$status" = "$1" ]
}

tools_are_gone() { is_gone "$(<tool)" && is_gone "$(<stray)"; }

# swap NAME < SCRIPT: in place of one of our programs
swap() {
  export RAIDER_EXEC_PATH=$TMP/swapped
  executable "$RAIDER_EXEC_PATH/$1"
}

@test "SIGINT cancels the run, whether it reaches the driver or the whole group" {
  local group
  for group in "" -; do
    rm -rf tool .raider
    start_busy --stream-json
    kill -INT -- "$group$pid"

    ends_with 130
    check '.[-1] | .status == "cancelled" and .reason == "signal" and .session.id != null' out
    check 'any(.type == "tool.result" and .status == "cancelled")' out
    check '.[-1].status == "cancelled"' .raider/sessions/*.jsonl
    tools_are_gone
  done
}

@test "SIGTERM and SIGHUP interrupt it" {
  local signal
  for signal in TERM HUP; do
    rm -f tool
    start_busy --json
    kill "-$signal" -- "-$pid"

    ends_with $((128 + $(kill -l "$signal")))
    check ".[0] | .status == \"interrupted\" and .reason == \"signal\" and .signal == \"$signal\"" out
    tools_are_gone
  done
}

@test "a parent sees a death by signal, and a request in flight is abandoned" {
  model_stalls

  run -0 /usr/bin/python3 - "$MODEL/0.json" <<'PY'
import os, signal, subprocess, sys, time
raider = subprocess.Popen(["raider", "-n", "Go"])
while not os.path.exists(sys.argv[1]):
    time.sleep(0.01)
raider.send_signal(signal.SIGINT)
print(raider.wait())
PY

  has "$output" cancelled
  [ "${lines[-1]}" = -2 ]
}

@test "a second SIGINT does not wait for an engine that ignores the cancel" {
  model_start
  swap raider-engine <<<'#!/bin/sh
while read -r line; do echo "$line" >> heard; done'
  start raider --json Go >out
  eventually grep -q '"complete"' heard
  kill -INT -- "-$pid"
  eventually grep -q '"cancel"' heard
  kill -INT -- "-$pid"

  ends_with 130
  check '.[0] | .status == "interrupted" and .signal == "INT"' out
}

@test "a signal while the prompt is read gives a stream without a start or a session" {
  model_start
  mkfifo in
  exec 7<>in
  start raider --stream-json <in >out
  eventually pgrep -P "$pid" raider-encode
  kill -INT -- "-$pid"

  ends_with 130
  check 'map(.type) == ["run.state", "run.finished"]
    and (.[1] | .status == "interrupted" and .signal == "INT" and (has("session") | not))' out
  [ ! -e .raider ]
}

@test "kill -9 of the driver leaves no process and no temporary file" {
  start_busy
  local stages
  mapfile -t stages < <(pgrep -P "$pid")
  kill -KILL "$pid"

  [ "${#stages[@]}" = 4 ]
  for stage in "${stages[@]}"; do eventually is_gone "$stage"; done
  tools_are_gone
  [ -z "$(ls -A "$TMPDIR")" ]
}

@test "a stage that is killed fails the run by name, and nothing stays" {
  local stage
  for stage in raider-engine raider-supervise raider-journal raider-encode; do
    rm -f tool
    start_busy --json
    kill -KILL "$(pgrep -P "$pid" -x "${stage:0:15}")"

    ends_with 1
    has "$(<err)" "$stage was killed by SIGKILL"
    [ "$stage" = raider-encode ] || check ".[0] | .status == \"failed\" and (.error | test(\"$stage\"))" out
    tools_are_gone
  done
}

@test "a stage that prints garbage or ends early fails the run by name" {
  local stage script
  for stage in raider-engine raider-supervise raider-journal; do
    for script in 'echo garbage; exec sleep 300' 'exit 0'; do
      rm -rf "$TMP/swapped"
      swap "$stage" <<<"#!/bin/sh"$'\n'"$script"
      echo '{"type":"tool.call","name":"bash","arguments":{"command":"true"}}' >script

      RAIDER_REPLAY=script run -1 raider --dangerously-skip-permissions Go

      has "$output" "$stage"
    done
  done
}

@test "RAIDER_EXEC_PATH swaps in an engine of a few lines" {
  model_start
  swap raider-engine <<'SH'
#!/bin/sh
exec jq -c --unbuffered 'select(.type == "complete")
  | {type: "message", role: "assistant", content: "swapped"}, {type: "turn.finished"}'
SH

  run -0 --separate-stderr raider Go

  [ "$output" = swapped ]
}

@test "a signal does not wait for a provider's manifest or a tool's description" {
  model_start
  executable "$TMP/exec/raider-provider" <<<$'#!/bin/sh\ntouch waiting; exec sleep 300'
  export RAIDER_EXEC_PATH=$TMP/exec
  for slow in --provider=llm.example "--tool=$TMP/exec/raider-provider"; do
    rm -f waiting
    start raider --stream-json "$slow" Go >"$TMP/out"
    eventually test -e waiting

    kill -TERM "$pid"
    status=0
    wait "$pid" || status=$?

    [ "$status" = 143 ]
    check 'map(.state // .signal) == ["interrupted", "TERM"] and .[1].elapsed < 4' "$TMP/out"
  done
}
