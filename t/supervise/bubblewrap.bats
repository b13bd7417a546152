# The mode sandboxed, and the sandbox on bubblewrap.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/config
load ../lib/rpc
load ../lib/sandbox

setup() { bubblewrap_setup; }

PYTHON="/usr/bin/python3 -SE"

@test "a server of one command answers the next, and the host's ports and processes are out of reach" {
  model_start
  start sleep 300
  commands "$PYTHON -m http.server -b 127.0.0.1 8123 >/dev/null 2>&1 & echo \$! >/tmp/pid" \
    'until exec 3<>/dev/tcp/127.0.0.1/8123; do sleep 0.02; done' 'kill $(</tmp/pid)' \
    "exec 3<>/dev/tcp/127.0.0.1/${MODEL_URL##*:}" "grep -ax 'sleep.300.' /proc/*/cmdline"

  results_are "true true true false false"
}

@test "the host's Unix sockets are out of reach, and a command's own work" {
  local serve='import socket, sys, time
for path in sys.argv[1:]: s = globals()[path] = socket.socket(socket.AF_UNIX); s.bind(path); s.listen()
time.sleep(300)'
  local connect="$PYTHON -c 'import socket, sys; socket.socket(socket.AF_UNIX).connect(sys.argv[1])'"
  start /usr/bin/python3 -SEc "$serve" "$HOME/agent" host
  eventually test -S host
  bash -c "$connect ~/agent && $connect host"
  commands "$connect ~/agent" "$connect host" \
    "$PYTHON -c '$serve' /tmp/own own >/dev/null 2>&1 & until [ -S own ]; do sleep 0.02; done" \
    "$connect /tmp/own && until $connect own; do sleep 0.02; done"

  results_are "false false true true"
  raider() { /usr/bin/python3 -SE "$REPO/t/lib/without_landlock.py" raider "$@"; }
  commands "$connect ~/agent" "$connect host"
  results_are "false false"
}

@test "temporary files, terminals and caches work, and writes to them stay inside" {
  local name=raider-test-$$-$RANDOM
  mkdir -p "$HOME/.cache/tool"
  echo old >"$HOME/.cache/tool/entry"
  commands "touch /tmp/$name /var/tmp/$name /dev/shm/$name ~/.npm/new && echo new >>~/.cache/tool/entry" \
    "ls /tmp/$name /dev/shm/$name && [ \"\$(xargs <~/.cache/tool/entry)\" = 'old new' ]" \
    "$PYTHON -c 'import multiprocessing, pty; pty.openpty(); multiprocessing.Lock()'" \
    'touch ~/other' 'touch ../other'

  results_are "true true true false false"

  [[ ! -e /tmp/$name && ! -e /dev/shm/$name && ! -e $HOME/.npm && -z $(ls -A) ]]
  [ "$(<"$HOME/.cache/tool/entry")" = old ]
  [ -z "$(ls -A "$TMPDIR")" ]
}

@test "an installed tool gets a cache that it has never made" {
  executable "$TMP/bin/go" <<<$'#!/bin/sh\nmkdir -p ~/go/pkg/mod ~/.config/go/telemetry $GOCACHE/00'
  commands go 'ls ~/go/pkg/mod'

  GOCACHE=$HOME/new/cache PATH=$TMP/bin:$PATH results_are "true true"

  [[ ! -e $HOME/go && ! -e $HOME/.config && ! -e $HOME/new ]]
}

@test "not even root may write the kernel's settings, or change a device's mode" {
  commands 'find /proc/sys/kernel /proc/sys/vm /proc/sysrq-trigger /sys/kernel -maxdepth 1 -type f -writable | grep -v ns_last_pid' \
    'echo seen >/dev/stdout >/dev/null && grep " /dev/null ro," /proc/self/mountinfo'

  results_are "false true"
}

@test "git commits in a checkout, in a folder of it and in a worktree, but its hooks and config stay" {
  local place
  mkdir sub
  repository
  git worktree add -q ../tree
  rm -r .git/hooks
  for place in . sub ../tree; do
    commands 'date +%N >file && git add -A && git commit -qm Next' 'git config core.pager x' \
      "mkdir -p $ROOT/.git/hooks; touch $ROOT/.git/hooks/pre-commit" \
      "mv .git moved" \
      "echo /tmp >$ROOT/.git/commondir"
    results_are "true false false false false" --root "$place"
  done

  [ "$(git rev-list --count --all)" = 4 ]
  [[ ! -e .git/hooks && ! -e .git/commondir ]]
}

@test "secret files and those under a Read rule cannot be read, unless a rule names them" {
  local path paths=(.env deep/er/id_rsa private/notes ~/.ssh/config ~/.aws/credentials ~/src/other/.env
    ~/.raider/config.yml ~/.raider/undo/store)
  for path in "${paths[@]}" test/key.pem node_modules/x/ca.pem; do
    mkdir -p "$(dirname "$path")"
    echo "# mark of $path" >"$path"
  done
  git init -q
  git remote add origin https://user:mark-token@example.invalid/x
  commands "for f in ${paths[*]} test/key.pem node_modules/x/ca.pem .git/config; do cat \$f; done" \
    'mv private moved' 'for f in .env; do ln $f link; done'

  results_are "true false false" --deny 'Read(./private/notes)' --allow 'Read(test/*.pem)'

  [ "$(results | grep mark | xargs)" = \
    "# mark of test/key.pem # mark of node_modules/x/ca.pem" ]
}

@test "the guards inside a hidden folder show nothing of it" {
  put private/.claude/notes mark
  git -C private init -q
  git -C private remote add origin https://user:password@example.invalid/mark
  commands 'grep -r mark private'

  results_are false --deny 'Read(private/**)'

  lacks "$(results)" mark
}

@test "deny and ask rules still apply, and leaving the sandbox takes a yes that no rule gives" {
  local outside='{"command":"touch ../outside","outside_sandbox":"it installs"}'
  raider '/permissions ask Bash(make:*)'
  model_calls bash '{"command":"rm x"}' bash '{"command":"make"}' bash "$outside"
  model_says ok
  rpc_start --permission-mode sandboxed --deny 'Bash(rm:*)' --allow 'Bash(touch:*)'
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await permission.asked
  rpc_send '{"type":"answer","call":"c2","answer":"no"}'
  rpc_await permission.asked 2
  rpc_send '{"type":"answer","call":"c3","answer":"once"}'
  rpc_end

  [ -e ../outside ]
  check 'any(.type == "permission.denied" and .call == "c1" and .by == "rule")' "$EVENTS"
  check 'any(.type == "permission.asked" and (.reason | test("outside the sandbox: it installs")))' "$EVENTS"
  has "$(raider --sandbox --dangerously-skip-permissions permissions check bash "$outside")" deny:
}

@test "a cancel ends the command, and the end of raider all that it left" {
  mkfifo alive
  model_calls bash '{"command":"trap \"touch ended\" TERM; touch started; sleep 300"}'
  commands 'setsid sleep 300 >alive 2>&1 &'
  rpc_start --permission-mode sandboxed
  rpc_send '{"type":"prompt","content":"Go"}'
  eventually test -e started
  rpc_send '{"type":"cancel"}'
  rpc_await run.finished
  [ -e ended ]

  rpc_send '{"type":"prompt","content":"Go"}'
  exec 8<alive
  rpc_await run.finished 2
  kill -KILL "$pid"
  timeout 20 cat <&8
  eventually test ! -e .claude
}

@test "the load guard counts the heavy commands in the sandbox" {
  printf 'test:\n\t@touch started; sleep 300\n' >Makefile
  model_calls bash '{"command":"make test","run_in_background":true}' \
    bash '{"command":"until [ -e started ]; do sleep 0.02; done"}' bash '{"command":"make -n test"}' \
    kill_shell '{"shell_id":"bash_1"}'
  model_says ok
  model_says ok

  LOADGUARD_THROTTLE=1 LOADGUARD_HEAVY_SLOTS=1 LOADGUARD_PSI_FULL=100 LOADGUARD_SWAP_USED=100 \
    results_are "true true false true"
}

@test "a subagent shares the sandbox" {
  model_calls bash '{"command":"touch /tmp/shared"}' agent '{"description":"d","prompt":"p"}'
  commands 'cp /tmp/shared seen; touch ../outside'
  model_says ok

  results_are "true true"

  [[ -e seen && ! -e ../outside ]]
}

@test "without bubblewrap or user namespaces the mode refuses to start, and --sandbox takes Landlock" {
  commands 'touch inside ../outside'
  executable "$TMP/bin/bwrap" <<<$'#!/bin/sh\necho "bwrap: No permissions to create new namespace" >&2; exit 1'

  PATH=$BUILD/bin run -3 "$BUILD/bin/raider" --permission-mode sandboxed Go
  has "$output" "apt install bubblewrap"
  PATH=$TMP/bin:$PATH run -3 raider --permission-mode sandboxed Go
  has "$output" "allow user namespaces"

  raider-supervise --sandbox true || skip "this kernel has no Landlock"
  PATH=$TMP/bin:$PATH run -0 raider --sandbox --allow Bash Go
  [[ -e inside && ! -e ../outside ]]
}

@test "an untrusted project cannot take the user out of the mode" {
  mkdir .raider "$HOME/.raider"
  echo 'permissions: {default_mode: sandboxed}' >"$HOME/.raider/config.yml"
  echo 'permissions: {default_mode: auto}' >.raider/config.yml

  has "$(raider /permissions)" "mode: sandboxed"
}

@test "limit: the files that the sandbox guards one by one" {
  mkdir keys
  (cd keys && seq -f %g.pem 1001 | xargs touch)
  commands true
  results_are false
  has "$(model_heard 1)" "cannot guard over 1000 files"

  commands true
  results_are true --deny 'Read(keys/**)'
}

@test "limit: the folders that the sandbox searches for secrets" {
  printf '%s\n' {1..400}/{1..500} | xargs mkdir -p
  commands true
  results_are false
  has "$(model_heard 1)" "cannot search over 200000 folders"
}

@test "limit: the folders of the home that the sandbox searches for secrets" {
  put ~/near/.env mark-near
  put ~/a/b/far/.env mark-far
  put ~/a/b/c/deep/.env mark-deep
  commands 'for f in near a/b/far a/b/c/deep; do cat ~/$f/.env; done'
  results_are true
  [ "$(results | grep -o 'mark-.*' | xargs)" = mark-deep ]

  mkdir ~/{1..1000}
  commands 'cat ~/a/b/far/.e??'
  results_are true
  has "$(results)" mark-far
}
