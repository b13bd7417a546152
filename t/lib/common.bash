# Loaded by every test file. A test starts in an empty project, with a cleared environment and a
# HOME of its own.
bats_require_minimum_version 1.5.0

REPO=$(cd "${BASH_SOURCE[0]%/*}/../.." && pwd)
BUILD=${RAIDER_BUILD:-$REPO/build}
# shellcheck source=t/lib/model.bash
source "$REPO/t/lib/model.bash"

# A file with its own setup or teardown calls these two.
common_setup() {
  local name
  for name in $(compgen -e); do
    [[ $name == BATS_* || $name == *SAN_OPTIONS || $name == PATH ]] || export -n "${name?}"
  done
  TMP=$BATS_TEST_TMPDIR
  ROOT=$TMP/project
  mkdir "$ROOT" "$TMP/home" "$TMP/tmp"
  export HOME=$TMP/home TMPDIR=$TMP/tmp PATH=$BUILD/bin:/usr/bin:/bin LANG=C.UTF-8
  export LOADGUARD_THROTTLE=0 # it looks at the whole machine, and so at the other tests
  cd "$ROOT" || return
  exec </dev/null
  started=()
}

common_teardown() {
  local id home
  for id in "${started[@]}"; do
    # On a busy machine, the id of one that has ended may belong to another test by now.
    home=$(grep -sz ^HOME= "/proc/${id#-}/environ" | tr -d '\0')
    [[ $home && $home != "HOME=$TMP/"* ]] || kill -KILL -- "$id" 2>/dev/null || true
  done
}

setup() { common_setup; }
teardown() { common_teardown; }

# start COMMAND...: runs it in the background, in a process group of its own, and sets $pid. It
# keeps our stdin and its SIGINT, both of which a plain `&` takes away. Teardown kills it.
start() {
  env --default-signal=INT,QUIT setsid "$@" <&0 3>&- &
  pid=$!
  started+=("$pid" "-$pid")
}

# start_talking FILE COMMAND...: starts it with its stdin on our descriptor 7, and its stdout in FILE.
start_talking() {
  rm -f "$1.in"
  mkfifo "$1.in"
  : >"$1"
  # shellcheck disable=SC2016
  start bash -c 'exec "${@:2}" <"$1.in" >"$1"' - "$@"
  exec 7>"$1.in"
}

# eventually COMMAND...: waits until it succeeds.
eventually() {
  local deadline=$((SECONDS + ${BATS_TEST_TIMEOUT:-60} / 2))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || { echo "never succeeded: $*" >&2 && return 1; }
    sleep 0.01
  done
}

# is_gone PID: it has ended, though nobody may have reaped it.
is_gone() {
  [[ -n $1 ]] && ! grep -qs '^State:[[:space:]]*[^Z[:space:]]' "/proc/$1/status"
}

# check FILTER [FILE...]: the jq filter is true for the array of all JSON values in $output, or
# in the files.
check() {
  local input
  if (($# > 1)); then input=$(cat "${@:2}"); else input=${output?}; fi
  jq -se "$1" <<<"$input" >/dev/null && return
  printf 'not true: %s\nfor: %s\n' "$1" "${input:0:6000}" >&2
  return 1
}

# has TEXT PART, lacks TEXT PART
has() {
  [[ $1 == *"$2"* ]] && return
  printf 'expected: %s\nin: %s\n' "$2" "${1:0:6000}" >&2
  return 1
}

lacks() {
  [[ $1 != *"$2"* ]] && return
  printf 'not expected: %s\nin: %s\n' "$2" "${1:0:6000}" >&2
  return 1
}

# executable PATH < SCRIPT
executable() {
  mkdir -p "$(dirname "$1")"
  cat >"$1"
  chmod +x "$1"
}

is_sanitized() { grep -qs '^RAIDER_SANITIZE:BOOL=\(ON\|1\)' "$BUILD/CMakeCache.txt"; }

# capped [GIB]: for the rest of the test, each process has 1 GiB and 20 seconds of CPU. A sanitized
# build maps terabytes, and is many times slower.
capped() {
  if is_sanitized; then ulimit -t 300; else ulimit -t 20 -v $((${1:-1} << 20)); fi
}
