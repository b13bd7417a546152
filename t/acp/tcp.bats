# The Hall's ACP port, and raider acp ping, prompt and connect
load ../lib/common
load ../lib/hall
load ../lib/acp

# as_other_user ARGUMENT...: our own client, run as nobody
as_other_user() {
  setpriv --reuid 65534 --regid 65534 --clear-groups /proc/self/fd/5 "$@" 5<"$BUILD/bin/raider-acp"
}

@test "ping and prompt reach a raider, and an unknown one is refused" {
  model_says "All quiet."
  hall_start --acp-port 0
  run -0 raider acp ping "${ACP#*:}"
  check '.[0].protocolVersion == 1'
  run -0 raider acp prompt "$ACP" --raider bjorn "Summarize status"
  [ "$output" = $'All quiet.\n-- stopReason: end_turn' ]
  run -1 raider acp prompt "$ACP" --raider olaf Go
  has "$output" "unknown raider 'olaf'"
}

@test "connect keeps one conversation" {
  model_says First
  model_says Second
  hall_start --acp-port 0
  run -0 raider acp connect "$ACP" <<<$'One\nTwo\n/quit\nThree'
  has "$output" Second
  check 'map(.messages | length) == [2, 4]' "$MODEL"/*.json
}

@test "the client rejects by default, and asks a person with the diff" {
  for _ in 1 2; do
    model_calls write_file '{"path":"note","content":"hello"}'
    model_says ok
  done
  hall_start --acp-port 0
  run -0 raider acp prompt "$ACP" Write
  [ ! -e note ]

  mkfifo "$TMP/keys"
  exec 7<>"$TMP/keys"
  start raider acp prompt "$ACP" --answer ask Write <&7 2>"$TMP/asked"
  eventually grep -q Choose "$TMP/asked"
  has "$(<"$TMP/asked")" +hello
  echo 1 >&7
  wait "$pid"
  [ "$(<note)" = hello ]
}

@test "allow_session lasts for the session, though each prompt is a process of its own" {
  model_start
  hall_start --acp-port 0
  HEARD=$TMP/messages
  exec 7<>"/dev/tcp/${ACP/://}"
  start cat <&7 >"$HEARD"
  disown
  new_session
  a_yes_lasts_for_the_session
}

@test "a question that nobody answers is refused in time" {
  model_calls bash '{"command":"touch ran"}'
  model_says ok
  hall_config 'permission_timeout: 1'
  hall_start --acp-port 0
  mkfifo "$TMP/keys"
  run -0 raider acp prompt "$ACP" --answer ask Go <>"$TMP/keys"
  has "$(model_heard 1)" "no answer came in time"
  [ ! -e ran ]
}

@test "Ctrl-C cancels a prompt, and so does a client that vanishes" {
  model_stalls
  model_stalls
  hall_start --acp-port 0
  start raider acp prompt "$ACP" Wait >"$TMP/out"
  eventually test -e "$MODEL/0.json"
  kill -INT "$pid"
  wait "$pid"
  has "$(<"$TMP/out")" "stopReason: cancelled"

  start raider acp prompt "$ACP" Wait
  disown
  eventually test -e "$MODEL/1.json"
  kill -KILL "$pid"
  hall_await status=cancelled 2
}

@test "an HTTP request is turned away at its first line" {
  model_start
  hall_start --acp-port 0
  run -0 talk_to "$ACP" < <(printf 'POST / HTTP/1.1\r\n\r\n{"jsonrpc":"2.0","id":1,"method":"initialize"}\n')
  check 'length == 1 and (.[0].error.message | test("not JSON-RPC"))'
}

@test "another local user is turned away, unless they have the token" {
  ((EUID == 0)) || skip "only root can be another user"
  model_says Welcome
  hall_start --acp-port 0
  run -1 as_other_user ping "$ACP"
  has "$output" "only the user who started this Hall"

  raider hall stop
  RAIDER_HALL_ACP_TOKEN=0123456789abcdef hall_start --acp-port 0
  cd /
  run -1 as_other_user prompt "$ACP" Go
  has "$output" "a token is needed"
  RAIDER_HALL_ACP_TOKEN=0123456789abcdeX run -1 as_other_user prompt "$ACP" Go
  has "$output" "the token is wrong"
  RAIDER_HALL_ACP_TOKEN=0123456789abcdef run -0 as_other_user prompt "$ACP" Go
  has "$output" Welcome
}

@test "a run cannot be the Hall's client" {
  model_start
  hall_config '    permission_mode: bypassPermissions'
  hall_start --acp-port 0
  model_calls bash "{\"command\":\"raider acp ping $ACP\"}"
  model_says ok
  raider hall spawn bjorn Go --attach
  has "$(model_heard 1)" "cannot be its ACP client"
}
