# Talks to `raider acp` on its standard input and output.

# acp_start [OPTION...]: its messages gather in $HEARD
acp_start() {
  HEARD=$TMP/messages
  start_talking "$HEARD" raider acp "$@"
}

# ask METHOD PARAMS, then `answered` sets $output
ask() { echo "{\"jsonrpc\":\"2.0\",\"id\":\"q$((++asked))\",\"method\":\"$1\",\"params\":$2}" >&7; }
answered() {
  eventually grep -q "\"id\":\"q$asked\"" "$HEARD"
  output=$(grep "\"id\":\"q$asked\"" "$HEARD")
}
call() { ask "$@" && answered; }

new_session() {
  call session/new "{\"cwd\":\"$ROOT\",\"mcpServers\":[${1-}]}"
  S="\"sessionId\":$(jq .result.sessionId <<<"$output")"
}
prompt() { ask session/prompt "{$S,\"prompt\":[{\"type\":\"text\",\"text\":\"$1\"}]}"; }

# choose N OPTION: answers the agent's Nth question, once it has come
choose() {
  eventually grep -q "\"id\":$1,.*request_permission" "$HEARD"
  echo "{\"jsonrpc\":\"2.0\",\"id\":$1,\"result\":{\"outcome\":{\"outcome\":\"selected\",\"optionId\":\"$2\"}}}" >&7
}

# streams DELTA: a reply of that one delta
streams() {
  model_turn "$(jq -cn --argjson delta "$1" '{raw: {headers: {"Content-Type": "text/event-stream"},
    body: "data: \({choices: [{$delta, finish_reason: "stop"}], usage: {prompt_tokens: 10, completion_tokens: 5}})\n\ndata: [DONE]\n\n"}}')"
}

# What holds on stdio and in the Hall alike, for a session that is open.
a_yes_lasts_for_the_session() {
  touch a b
  model_calls bash '{"command":"rm a"}' write_file '{"path":"src/one","content":"x"}' \
    bash '{"command":"rm b"}' bash '{"command":"mkdir one"}'
  model_says ok
  model_calls bash '{"command":"rm a"}' write_file '{"path":"two","content":"x"}' \
    bash '{"command":"mkdir three | head"}' bash '{"command":"rm a; rm b"}'
  model_says ok
  prompt First
  for n in 1 2 3 4; do choose "$n" allow_session; done
  answered
  touch a b

  prompt Second
  choose 5 reject_once
  answered

  check 'map(select(.method == "session/request_permission").params) | length == 5
    and (.[0].options | map(.optionId) == ["allow_once", "allow_session", "allow_always", "reject_once"]
      and .[1].name == "Yes, and for this session: Bash(rm a)")
    and .[4].toolCall.rawInput.command == "rm a; rm b"' "$HEARD"
  [[ ! -e a && -e b && -e two && -e three && ! -e $HOME/.raider/approvals ]]
}
