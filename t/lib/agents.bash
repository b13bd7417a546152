# Subagents run side by side with their caller, so their scripted turns are kept apart: a turn
# made `for_prompt TEXT` goes only to a conversation whose first user message ends with TEXT.

# for_prompt TEXT model_says|model_calls|... ARGUMENT...
for_prompt() {
  "${@:2}"
  sed -i "\$s/^{/{\"prompt\":\"$1\",/" "$MODEL/script"
}

# requests_of TEXT: that conversation's requests, in order, as one JSON array
requests_of() {
  find "$MODEL" -name '*.json' -print0 | sort -zV | xargs -0 jq -s --arg text "$1" \
    'map(select(first(.messages[] | select(.role == "user")).content | endswith($text)))'
}

# last_heard TEXT: the last message of its last request
last_heard() { requests_of "$1" | jq -r '.[-1].messages[-1].content'; }

# spawns PROMPT [MORE_ARGUMENTS_JSON]: the arguments of an agent call
spawns() {
  local more=${2:-'{}'}
  jq -c --arg prompt "$1" '{description: "a job", prompt: $prompt} + .' <<<"$more"
}
