# What reaches the model besides the conversation.

# file PATH [LINE...]
file() {
  mkdir -p "$(dirname "$1")"
  printf '%s\n' "${@:2}" >"$1"
}

# ask [ARGUMENT...]: one run of one turn. Sets $system, $sent (the prompt), $tools and $stderr.
ask() {
  model_says ok
  run -0 --separate-stderr raider --no-session "$@" "${PROMPT:-hi}"
  read_request $(($(model_requests) - 1))
}

# shellcheck disable=SC2034
read_request() {
  {
    IFS= read -rd '' system
    IFS= read -rd '' sent
    IFS= read -rd '' tools
  } < <(jq -j '.messages[0].content, .messages[-1].content,
    " \([.tools[]?.function.name] | join(" ")) " | ., "\u0000"' "$MODEL/$1.json")
}

# in_order TEXT PART...
in_order() {
  local rest=$1 part
  for part in "${@:2}"; do
    has "$rest" "$part" || return
    rest=${rest#*"$part"}
  done
}

# once TEXT PART
once() { has "$1" "$2" && lacks "${1#*"$2"}" "$2"; }
