#!/usr/bin/env bats
# The load guard, with stand-ins for a heavy program and for systemd-run.
load ../lib/common
load ../lib/tools

setup() {
  common_setup
  PATH=$TMP/bin:$PATH
  # Only the slots are to decide, whatever the state of this machine's memory.
  export LOADGUARD_THROTTLE=1 LOADGUARD_PSI_FULL=100 LOADGUARD_SWAP_USED=100 LOADGUARD_HEAVY_SLOTS=1
  executable "$TMP/bin/prove" <<'END'
#!/bin/sh
echo $$ >>proving
[ "$1" = quick ] || sleep 100
END
}

hold_a_slot() {
  model_calls bash '{"command":"prove t"}'
  LOADGUARD_THROTTLE=0 start raider --dangerously-skip-permissions "Test"
  eventually test -s proving
}

@test "while another raider holds the last slot, a heavy command is refused and a light one runs" {
  hold_a_slot

  run -1 tool_text bash '{"command":"touch ran; prove quick"}'
  has "$output" "the load guard refused 'prove'"
  has "$output" "prove (pid $(cat proving))"
  [ ! -e ran ]
  with_state
  run -1 tool_text monitor '{"description":"tests","command":"prove quick"}'
  has "$output" "load guard"
  run -0 tool_text bash '{"command":"echo prove"}'
}

@test "a watcher holds no slot" {
  model_calls bash '{"command":"prove --watch"}'
  LOADGUARD_THROTTLE=0 start raider --dangerously-skip-permissions "Test"
  eventually test -s proving

  LOADGUARD_HEAVY_SLOTS=1 tool bash '{"command":"prove quick"}'
}

@test "more slots, or LOADGUARD_THROTTLE=0, let it run" {
  hold_a_slot

  LOADGUARD_HEAVY_SLOTS=4096 tool bash '{"command":"prove quick"}'
  LOADGUARD_THROTTLE=0 tool bash '{"command":"prove quick"}'

  same "$(wc -l <proving)" 3
}

@test "LOADGUARD_CONFINE starts raider again in a scope, with no argument in sight" {
  executable "$TMP/bin/systemd-run" <<'END'
#!/bin/bash
echo "$*" >>"$TMPDIR/scopes"
exec "${@: -1}"
END
  # shellcheck disable=SC2016
  model_calls bash '{"command":"echo $LOADGUARD_CONFINED$RAIDER_ARGUMENTS_FD"}'
  model_says "Done."

  LOADGUARD_CONFINE=1 LOADGUARD_MEMORY_MAX=55% LOADGUARD_CPU_WEIGHT=many run -0 \
    raider -k sk-a-secret-key --dangerously-skip-permissions "" 'Say $this'

  has "$(model_heard 0)" 'Say $this'
  same "$(model_heard 1)" 1
  has "$(cat "$MODEL/0.headers")" sk-a-secret-key
  same "$(tail -1 "$TMPDIR/scopes")" "--user --scope --quiet --slice=app-loadguard.slice --property=OOMPolicy=continue --property=MemoryHigh=30% --property=MemoryMax=55% --property=MemorySwapMax=10% --property=CPUWeight=50 -- $(realpath "$BUILD/bin/raider")"
}

@test "where there can be no scope, raider says so and runs" {
  executable "$TMP/bin/systemd-run" <<<$'#!/bin/sh\necho "no bus" >&2; exit 1'
  model_says "Done."

  LOADGUARD_CONFINE=1 run -0 raider hello

  has "$output" "without the limits of LOADGUARD_CONFINE"
  has "$output" Done.
}
