# For tests that drive a tool or raider-supervise without the driver.

# tool NAME ARGUMENTS [OPTION]: runs a built-in alone. Of read_file it gives only the text.
tool() {
  if [[ $1 == read_file && $# == 2 ]]; then tool_text "$@"; else tool_records "$@"; fi
}

tool_records() { "$BUILD/libexec/raider/raider-tool-$1" "${@:3}" <<<"$2"; }

# tool_text NAME ARGUMENTS: the content of a jsonl tool's result, and its exit status.
tool_text() {
  tool_records "$@" | jq -r 'select(.type == "tool.result").content'
  return "${PIPESTATUS[0]}"
}

# with_state: the tools that follow share a run.
with_state() {
  export RAIDER_STATE_DIR=$TMP/state
  mkdir -p "$RAIDER_STATE_DIR"/{run,conversation,process}
}

# supervise: starts raider-supervise as $pid. `send` writes to it; its output goes to $OUT.
supervise() {
  OUT=$TMP/out.jsonl
  calls=0
  mkfifo "$TMP/in"
  # shellcheck disable=SC2016
  start sh -c 'exec raider-supervise <"$1" >"$2"' - "$TMP/in" "$OUT"
  exec {commands}>"$TMP/in"
}

send() { printf '%s\n' "$1" >&"$commands"; }
close_input() { exec {commands}>&-; }

# Unlike the KILL of common_teardown, this lets it end what it started.
end_supervise() {
  if [[ -n ${commands-} ]] && kill -TERM "$pid" 2>/dev/null; then eventually is_gone "$pid"; fi
  common_teardown
}

# begin NAME ARGUMENTS [MORE_MEMBERS]: sends a call, and sets $id.
begin() {
  id=c$((++calls))
  local more=${3:+,$3}
  case $1 in bash* | kill_shell | monitor | read_file | cron_create) more+=',"protocol":"jsonl"' ;; esac
  send "{\"type\":\"tool.call\",\"call\":\"$id\",\"name\":\"$1\",\"root\":\"$ROOT\",\"arguments\":$2$more}"
}

# await [ID]: waits for a call's result, and sets $result (its status) and $content.
await() {
  local pattern="^{\"call\":\"${1:-$id}\".*\"type\":\"tool.result\"}$" line
  eventually grep -q "$pattern" "$OUT"
  line=$(grep "$pattern" "$OUT" | jq -r '.status + " " + .content + "."')
  # shellcheck disable=SC2034
  result=${line%% *}
  content=${line#* }
  content=${content%.}
}

call() {
  begin "$@"
  await "$id"
}

# shell COMMAND [MORE_ARGUMENTS]: a call of bash.
shell() { call bash "{\"command\":$(printf %s "$1" | jq -Rs .)${2:+,$2}}"; }

# same ACTUAL EXPECTED
same() {
  [[ $1 == "$2" ]] && return
  printf 'expected: %q\n  actual: %q\n' "${2:0:3000}" "${1:0:3000}" >&2
  return 1
}

# holds FILE FORMAT: the file has exactly the bytes that printf makes of FORMAT.
holds() {
  # shellcheck disable=SC2059
  same "$(od -An -c "./$1")" "$(printf -- "$2" | od -An -c)"
}
