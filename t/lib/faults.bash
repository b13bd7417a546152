# One small job, the ways to have it done, and a place where things go wrong.

# replays NAME ARGUMENTS [NAME ARGUMENTS]...: a scripted model that makes these calls, a turn each,
# and then answers. It may do anything.
replays() {
  export RAIDER_REPLAY=$TMP/script.jsonl
  while (($#)); do
    printf '{"type":"model.turn"}\n{"type":"tool.call","name":"%s","arguments":%s}\n' "$1" "$2"
    shift 2
  done >"$RAIDER_REPLAY"
  printf '{"type":"model.turn"}\n{"type":"message","role":"assistant","content":"%s"}\n' \
    "fertig ✓" >>"$RAIDER_REPLAY"
}

replays_job() {
  replays write_file '{"path":"grüße","content":"née"}' bash '{"command":"cat grüße"}'
}

# shellcheck disable=SC2034
RUNS=(
  'raider --dangerously-skip-permissions Go'
  'raider --dangerously-skip-permissions --json Go'
  'raider --dangerously-skip-permissions --events Go'
  'raider --dangerously-skip-permissions --events --no-session Go'
  "raider --dangerously-skip-permissions --rpc <<<'{\"type\":\"prompt\",\"content\":\"Go\"}'"
  'raider --dangerously-skip-permissions -i <<<Go'
)

# These need install_sample, and change nothing.
# shellcheck disable=SC2034
REPORTS=(
  'raider session list'
  'raider session show 3f2a'
  'raider config explain'
  'raider permissions check bash "{\"command\":\"ls\"}"'
  'raider tool'
  'raider tool glob <<<"{\"pattern\":\"*\"}"'
  'raider /help'
)

# attempt STATUS SCRIPT: runs it in bash, with stdout and stderr in $output. Nothing may stay.
attempt() {
  echo "attempt: $2"
  rm -f grüße
  run "-$1" bash -c "$2"
  nothing_stays
}

# No temporary file, and no process with our TMPDIR that bears one of our names.
nothing_stays() {
  local stray
  stray=$(find "$TMP" -name '.raider-[0-9a-f]*' -o -path "$TMP/tmp/*" 2>/dev/null || true)
  for process in $(pgrep '^raider'); do
    if grep -qszxF "TMPDIR=$TMP/tmp" "/proc/$process/environ"; then stray+=" process $process"; fi
  done
  [[ -z $stray ]] || { echo "left behind: $stray" >&2 && return 1; }
}

needs_mounts() {
  unshare -Urm mount -t tmpfs none . 2>/dev/null || skip "cannot mount a small file system here"
}

# on_full_disk DIRECTORY STATUS SCRIPT: an attempt while that directory has no byte to spare. What
# it holds afterwards is copied to $AFTER.
on_full_disk() {
  needs_mounts
  export FULL=$1 SCRIPT=$3 AFTER=$TMP/after
  rm -rf "$AFTER" grüße
  # shellcheck disable=SC2016
  attempt "$2" 'unshare -Urm bash -c '\''cp -a "$FULL" "$AFTER"
    mount -t tmpfs -o size=256k none "$FULL" && cp -a "$AFTER/." "$FULL" && cd "$PWD" || exit 99
    cat /dev/zero >"$FULL/filler" 2>/dev/null
    bash -c "$SCRIPT"; status=$?
    rm -r "$FULL/filler" "$AFTER"; cp -a "$FULL" "$AFTER"; exit $status'\'
}

# as_user SCRIPT: a script for `attempt` that runs it without root's rights. Root lends out an id
# that owns no process, and with it all of the test's files.
as_user() {
  if ((EUID != 0)); then
    echo "$1"
  else
    local id=$((60000 + $$ % 5000))
    chown -R "$id" "$TMP"
    printf 'setpriv --reuid %s --regid %s --clear-groups bash -c %q' "$id" "$id" "$1"
  fi
}

needs_user() {
  ((EUID != 0)) || chmod a+x "$BATS_RUN_TMPDIR"
  bash -c "$(as_user "raider --version && cd '$ROOT'")" >/dev/null 2>&1 ||
    skip "no other user can run this build"
}
