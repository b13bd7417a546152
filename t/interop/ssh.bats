# --tool-runner and the GNU parallel recipe over OpenSSH. The models are scripted.
load ../lib/common
load install
load ssh-hosts

# Not Debian's package, which would start a server on this machine.
setup_file() { install_conda openssh openssh; }

setup() {
  common_setup
  PATH=$PATH:/usr/sbin
  unshare --net --mount --pid --fork true || skip "making the test hosts takes root"
  hosts_start
  THERE=(--json --tool-root /run/project -e replay -o file=script)
}

# calls NAME ARGUMENTS_JSON: one more turn of the script
calls() { printf '{"type":"model.turn"}\n{"type":"tool.call","name":"%s","arguments":%s}\n' "$@" >>script; }

# in_background COMMAND...: on the client, with stdout in the file `documents`
in_background() { start nsenter --net="/proc/${namespace_of[client]}/ns/net" "$@" >documents; }

@test "tools run on the host, in a root that only it has, with state and sandbox" {
  # shellcheck disable=SC2016
  calls bash '{"command":"echo old $NAME >file; touch ~/outside; env"}'
  calls read_file '{"path":"file"}'
  calls edit_file '{"path":"file","old_string":"old","new_string":"new"}'
  echo '{"type":"message","role":"assistant","content":"ok"}' >>script

  OPENAI_API_KEY=sk-not-a-real-key run -0 on client raider --tool-runner 'ssh alpha' "${THERE[@]}" \
    --sandbox --permission-mode acceptEdits --allow Bash Go

  [ "$(on client ssh alpha cat /run/project/file)" = "new alpha" ]
  [ ! -e /run/project ]
  [ ! -e "$TMP/alpha/outside" ]
  run -1 grep -r API_KEY .raider/sessions
}

@test "Ctrl-C, and even kill -9, leave nothing running on the host" {
  calls bash '{"command":"setsid sleep 301 & sleep 302"}'
  for signal in INT KILL; do
    in_background raider --tool-runner 'ssh alpha' "${THERE[@]}" --dangerously-skip-permissions Go
    eventually on client ssh alpha pgrep -xf "'sleep 302'"

    kill "-$signal" "$pid"

    eventually on client ssh alpha '! pgrep -x "sleep|raider-supervis"'
  done
}

@test "a run whose host is cut off ends with one document" {
  calls bash '{"command":"touch ~/begun; sleep 300"}'
  RAIDER_RUNNER_TIMEOUT=4 in_background raider --tool-runner 'ssh beta' "${THERE[@]}" --dangerously-skip-permissions Go
  eventually test -e "$TMP/beta/begun"

  cut_off beta
  wait "$pid" || true

  check 'length == 1 and .[0].status == "failed" and (.[0].error | contains("ssh beta"))' documents
}

@test "spread ends every mission with exactly one document, though a host is cut off midway" {
  for _ in {1..12}; do echo '{"text":"alpha"}'; done >answers
  host_model alpha <answers
  host_model beta <<<$'{"text":"beta"}\n{"stall_after":0}'
  # alpha holds back until beta is gone, or it might do all by itself.
  executable "$TMP/alpha/hold" <<<$'#!/bin/sh\nuntil [ -e ~/go ]; do sleep 0.05; done'
  echo 'hooks: {UserPromptSubmit: [{hooks: [{type: command, command: ~/hold}]}]}' >>"$TMP/alpha/.raider/config.yml"
  printf '%s\n' 2/alpha 1/beta >hosts
  seq -f "mission %g: it's \$HOME" 12 >missions
  OPENAI_API_KEY=key-of-client SPREAD_PATIENCE=1 in_background "$REPO/share/examples/spread" hosts missions results -r /run/project
  eventually test -e "$TMP/beta/model/1.json"

  cut_off beta
  touch "$TMP/alpha/go"
  wait "$pid"

  [ "$(jq -r .mission documents)" = "$(<missions)" ]
  check 'map(.response) | group_by(.) | map([.[0], length]) == [["alpha", 11], ["beta", 1]]' documents
  for host in alpha beta; do
    check "all(tostring | contains(\"Bearer key-of-$host\"))" "$TMP/$host"/model/*.headers
  done
  run -1 grep key-of "$SSH/arguments"
}
