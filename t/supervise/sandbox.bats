# The sandbox on Landlock, as where bubblewrap cannot be used.
load ../lib/common
load ../lib/sandbox

setup() {
  common_setup
  raider-supervise --sandbox -- true || skip "this kernel has no Landlock"
  executable "$TMP/bin/bwrap" <<<$'#!/bin/sh\nexit 1'
  PATH=$TMP/bin:$PATH
  mkdir "$TMP/outside"
  echo old >"$TMP/outside/file"
}

# results_of [OPTION]...: whether each call succeeded
results_of() {
  raider --events --no-session "$@" Go >"$TMP/events"
  jq -rs 'map(select(.type == "tool.result").ok) | join(" ")' "$TMP/events"
}

sandboxed() { raider-supervise --sandbox --writable "$ROOT" -- "$@"; }
python() { /usr/bin/python3 -SE "$@"; }

@test "a write outside the roots and a connection fail, also from a grandchild, and make works" {
  printf 'all:\n\techo built >"$$(mktemp)" && mkdir -p a b && echo built >a/x && mv a/x b/x\n' >Makefile
  model_start
  local connect="exec 3<>/dev/tcp/127.0.0.1/${MODEL_URL##*:}"
  commands make "setsid -w sh -c 'echo new >../outside/file'" "$connect"
  commands "$connect"

  [ "$(results_of --sandbox --allow Bash)" = "true false false" ]

  [ "$(<b/x)" = built ]
  [ "$(<"$TMP/outside/file")" = old ]
  [ "$(results_of --allow Bash)" = true ]
}

@test "a read-only sandbox leaves only a temporary folder, in bypassPermissions too" {
  commands 'touch file' 'touch "$TMPDIR/file"' 'cat ../outside/file'

  [ "$(results_of --sandbox=read-only --dangerously-skip-permissions)" = "false true true" ]

  [ ! -e file ]
  [ -z "$(ls -A "$TMPDIR")" ]
}

@test "a background job works in the sandbox" {
  model_calls bash '{"command":"echo started; touch ../outside/new","run_in_background":true}' \
    bash_output '{"bash_id":"bash_1","block":true}'
  model_says ok
  model_says ok

  results_of --sandbox --allow Bash

  check 'any(.name == "bash_output" and (.content // "" | test("started")))' "$TMP/events"
  [ ! -e "$TMP/outside/new" ]
}

@test "in auto, what a repository's config makes git run cannot write" {
  git init -q
  echo a >file && git add file && echo b >file
  printf '#!/bin/sh\necho ran; touch planted\n' | executable differ
  git config diff.external ./differ
  commands 'git diff'

  results_of --permission-mode auto

  check 'any(.type == "tool.result" and (.content | test("ran")))' "$TMP/events"
  [ ! -e planted ]
}

@test "no kind of change reaches a file outside" {
  local change
  ln -s ../outside/file link
  for change in 'echo new >link' 'rm ../outside/file' 'mv ../outside/file .' 'mkdir ../outside/d' \
    'ln ../outside/file hard' 'perl -e "truncate q(link), 0 or die"'; do
    run ! sandboxed sh -c "$change"
  done
  [ "$(ls "$TMP/outside")" = file ]
  [ "$(<"$TMP/outside/file")" = old ]
}

@test "of the tools' state a command can use only the jobs' folder, and plant no link there" {
  commands 'touch "$TMPDIR/../run/x"' 'ln -s x "$TMPDIR/../process/x"' 'rmdir "$TMPDIR"'

  [ "$(results_of --sandbox --allow Bash)" = "false false false" ]
}

@test "a writable folder that has become a symlink is refused" {
  ln -s ../outside extra

  run -1 raider-supervise --sandbox --writable "$ROOT/extra" -- touch extra/new

  has "$output" symlink
}

@test "no socket can be made but a connected pair, and no io_uring" {
  local attempt
  for attempt in 'socket(AF_UNIX)' 'socket(AF_INET6, SOCK_DGRAM)' 'socketpair(AF_UNIX, SOCK_DGRAM)'; do
    run -1 sandboxed /usr/bin/python3 -SEc "from _socket import *; $attempt"
    has "$output" PermissionError
  done
  sandboxed /usr/bin/python3 -SEc 'import _socket; _socket.socketpair()'
  run -0 sandboxed perl -e 'syscall 425, 1, 0; print $!'
  has "$output" "not implemented"
}

@test "a process outside can be neither looked into nor, from Linux 6.12 on, signalled" {
  start sleep 300

  run ! sandboxed cat "/proc/$pid/environ"

  (($(perl -e 'print syscall 444, 0, 0, 1') >= 6)) || skip "this Landlock has no scopes"
  run ! sandboxed sh -c "kill -0 $pid"
  kill -0 "$pid"
}

@test "where the kernel has no Landlock, --sandbox runs nothing and auto still reads" {
  commands 'touch ran'
  commands ls
  without_landlock() { python "$REPO/t/lib/without_landlock.py" raider --events "$@" Go; }

  run without_landlock --sandbox --allow Bash
  has "$(model_heard 1)" "no Landlock"
  [ ! -e ran ]

  run -0 without_landlock --permission-mode auto
  check 'any(.type == "tool.result" and .ok)'
}
