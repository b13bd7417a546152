# raider hall: config, start and stop, install
load ../lib/common
load ../lib/hall
load ../lib/faults

@test "init and add-raider write a config, keep its comments, and overwrite nothing" {
  run -1 raider hall init
  run -0 raider hall init --engine ollama <<<bjorn
  echo '# mine' >>.raider-hall.yml
  run -0 raider hall add-raider astrid --pack git-guru --persona polite
  run -1 raider hall add-raider astrid
  run -3 raider hall add-raider ../up
  run -1 raider hall init --name other

  for part in bjorn: caveman astrid: git-guru '# mine'; do has "$(<.raider-hall.yml)" "$part"; done
  [ "$(stat -c %a .raider-hall.yml)" = 600 ]
}

@test "a bad config is named at start" {
  refuses() {
    hall_config "${@:2}"
    run -3 timeout 20 raider hall start
    has "$output" "$1"
  }
  refuses ".raider-hall.yml:3: 'raiders.bjorn.modle' is unknown" '    modle: x'
  refuses "no stored alias" '    provider: acme'
  refuses "'bjorn' cannot start" '    engine: nonesuch'
  refuses "'cron.1.cron' cannot be '61 * * * *'" 'cron: [{name: bjorn, cron: "61 * * * *", mission: x}]'
  refuses "unknown raider 'olaf'" 'cron: [{name: olaf, cron: "* * * * *", mission: x}]'
  refuses "limits.runs" 'limits: {runs: 0}'
  refuses "must be a whole number" 'logs: {max_log_size: 0.5}'
}

@test "a config with a BOM, CRLF and no last newline reads like a clean one" {
  model_start
  printf '\xef\xbb\xbfraiders:\r\n\r\n  bjorn:\r\n    persona: polite' >.raider-hall.yml
  hall_start
  run -0 raider hall status
  check '.[0].raiders == ["bjorn"]'
}

@test "a daemon listens when start returns, is alone, and leaves nothing when stopped" {
  model_start
  hall_config
  cd ..
  run -0 raider hall start project --daemon
  started+=("$output")
  local daemon=$output
  [ "$(<project/.raider-hall.pid)" = "$daemon" ]
  [ "$(stat -c %a project/.raider-hall.socket)" = 600 ]
  run -0 raider hall status project
  check ".[0].pid == $daemon"
  run -4 raider hall start project --daemon

  raider hall stop project
  is_gone "$daemon"
  [ ! -e project/.raider-hall.socket ]
  [ ! -e project/.raider-hall.pid ]
}

@test "stop does not believe a PID file" {
  start sleep 60
  disown
  echo "$pid" >.raider-hall.pid
  run -1 raider hall stop
  run ! is_gone "$pid"
}

@test "state from a later release is left alone" {
  mkdir -p .raider-hall/state
  echo '{"version":2}' >.raider-hall/state/sessions.json
  run -1 timeout 20 raider hall start
  has "$output" "has version 2"
}

@test "a damaged state file is named with its fault, and left alone" {
  mkdir -p .raider-hall/state
  echo '{"version":1,}' >.raider-hall/state/sessions.json
  run -1 timeout 20 raider hall start
  has "$output" "sessions.json' is damaged: not valid JSON"
  [ "$(<.raider-hall/state/sessions.json)" = '{"version":1,}' ]
}

@test "the Perl folders reach a run, and 1 counts as true" {
  model_calls bash '{"command":"printenv PERL5LIB"}'
  model_says ok
  hall_config '    permission_mode: bypassPermissions' 'preferred_lib_target: local' 'longhouse: 1'
  hall_start
  raider hall spawn bjorn Go --attach
  has "$(model_heard 1)" "$ROOT/local/lib/perl5:$ROOT/longhouse/lib"
}

@test "install writes a user unit, and none that would let strangers in" {
  mkdir 'a b%'
  run -0 raider hall install 'a b%' --acp-port 38421
  local unit=$HOME/.config/systemd/user/raider-hall.service
  has "$(<"$unit")" '/a b%%" "--acp-port=38421"'
  run -1 raider hall install
  run -2 raider hall install --docker
  run -3 raider hall install --stdout --acp-port 38421 --acp-host 0.0.0.0
  has "$output" "needs a token"
}

@test "a Hall on a full disk refuses a mission that it cannot keep, and takes one when it can" {
  replays_job
  hall_config
  on_full_disk "$ROOT" 0 'mv filler "$TMPDIR/filler"; raider hall start --daemon
    cat /dev/zero >filler 2>/dev/null; raider hall spawn bjorn Go; echo "refused with $?"
    rm "$TMPDIR/filler"; : >filler; raider hall spawn bjorn Go --attach; raider hall stop'

  [[ $output =~ No\ space\ left.*refused\ with\ 1.*fertig ]]
}

@test "a Hall needs no HOME, root or open stderr, and outlasts a lack of descriptors" {
  replays_job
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
