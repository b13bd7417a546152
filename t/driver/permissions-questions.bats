# Questions to the person: session rules, plan mode and --permission-channel.
load ../lib/common
load ../lib/rpc
load ../lib/schema
load ../lib/limits

# answer CALL ANSWER [REASON]
answer() {
  eventually grep -q "\"call\":\"$1\".*\"type\":\"permission.asked\"" "$EVENTS"
  rpc_send "{\"type\":\"answer\",\"call\":\"$1\",\"answer\":\"$2\",\"reason\":\"${3-}\"}"
}

converse() {
  model_says ok
  rpc_start "$@"
  rpc_send '{"type":"prompt","content":"Go"}'
}

asked() { jq -rs 'map(select(.type == "permission.asked").call) | join(" ")' "$EVENTS"; }

# channel REPLY...: a listener that sends one per request, with ID for its id. "" hangs up.
channel() {
  start /usr/bin/python3 -SEc '
import os, json, socket, sys
server = socket.socket(socket.AF_UNIX)
server.bind("../new")
server.listen()
os.rename("../new", "../channel")
peer = None
for reply in sys.argv[1:]:
    peer = peer or server.accept()[0].makefile("rw")
    request = peer.readline()
    with open("../requests", "a") as log:
        log.write(request)
    if reply:
        print(reply.replace("ID", str(json.loads(request)["id"])), file=peer, flush=True)
    else:
        peer = peer.close()' "$@"
  eventually test -S ../channel
}

@test "a yes for the session covers that one command, in that place" {
  mkdir sub
  model_calls bash '{"command":"env echo *"}' bash '{"command":"env echo *"}' bash '{"command":"env echo x"}' \
    bash '{"command":"env echo *","working_directory":"sub"}' bash '{"command":"cd sub; env echo *"}'
  converse --allow 'Bash(cd:*)'

  answer c1 session
  answer c3 no
  answer c4 no
  answer c5 no
  rpc_end

  [ "$(asked)" = "c1 c3 c4 c5" ]
  check 'any(.type == "permission.asked" and .arguments.command == "env echo *" and .suggested_rule == "Bash(env echo \\*)")' "$EVENTS"
  check 'any(.type == "permission.granted" and .scope == "session" and .rule == "Bash(env echo \\*)")' "$EVENTS"
  fits_schema events "$EVENTS"
}

@test "a yes for the session covers all edits, and counts once where no rule would help" {
  local path calls=()
  for path in src/a src/deep/b top src/.claude/a src/.claude/b; do
    calls+=(write_file "{\"path\":\"$path\",\"content\":\"\"}")
  done
  model_calls "${calls[@]}"
  converse

  answer c1 session
  answer c4 session
  answer c5 no
  rpc_end

  [ "$(asked)" = "c1 c4 c5" ]
  check 'map(select(.type == "permission.granted") | [.scope, .rule])
    == [["session", "Edit(./**)"], ["once", null]]' "$EVENTS"
}

@test "plan mode is entered and left with the person's consent, and refuses changes meanwhile" {
  model_calls enter_plan_mode '{}'
  model_calls write_file '{"path":"early","content":""}' exit_plan_mode '{"plan":"First"}'
  model_calls exit_plan_mode '{"plan":"Second"}' write_file '{"path":"late","content":""}'
  converse --allow Edit

  answer c1 once
  answer c3 no "too vague"
  answer c4 once
  rpc_end

  [ "$(echo *)" = late ]
  has "$(model_heard 2)" "too vague"
  check 'any(.type == "permission.asked" and .plan == "Second" and .reason == "review of the plan")' "$EVENTS"
  check 'map(select(.type == "permission.mode") | [.from, .to, .why, .call])
    == [["default", "plan", "enter_plan_mode", "c1"], ["plan", "default", "exit_plan_mode", "c4"]]' "$EVENTS"
  fits_schema events "$EVENTS"
}

@test "with nobody to ask, plan mode stays" {
  model_calls exit_plan_mode '{"plan":"Go"}' write_file '{"path":"file","content":""}'
  model_says ok

  run -0 --separate-stderr raider --json --permission-mode plan --allow Edit --allow ExitPlanMode Go

  check '.[0].denied | map(.tool) == ["exit_plan_mode", "write_file"]'
  [ ! -e file ]
}

@test "the channel allows only with a yes under the question's id" {
  channel $'noise\n{"id":99,"answer":"no"}\n{"id":ID,"answer":"once"}' \
    $'{"id":1,"answer":"once"}\n{"id":ID,"answer":"maybe","reason":"ask later"}' '' \
    '{"id":ID,"answer":"session"}'
  model_calls bash '{"command":"touch a"}' bash '{"command":"touch b"}' bash '{"command":"touch c"}' \
    bash '{"command":"touch d"}' bash '{"command":"touch d"}'
  model_says ok

  run -0 --separate-stderr raider --json --permission-channel ../channel Go

  [ "$(echo *)" = "a d" ]
  check '.[0].denied | map(.call) == ["c2", "c3"] and (.[0].reason | test("ask later"))'
  check 'map(.id) == [1, 2, 3, 4] and (.[0] | [.tool, .source, .arguments.command, .rule])
    == ["bash", "builtin", "touch a", "Bash(touch:*)"]' ../requests
}

@test "a channel that nobody listens on refuses" {
  model_calls bash '{"command":"touch ran"}'
  model_says ok

  run -0 raider --permission-channel ../nothing Go

  has "$output" "cannot reach the permission channel"
  [ ! -e ran ]
}

@test "limit: a line from the permission channel, and its path" {
  capped
  start /usr/bin/python3 -SE -c 'import json, socket, sys
listener = socket.socket(socket.AF_UNIX)
listener.bind(sys.argv[1])
listener.listen()
print("listening", flush=True)
link = listener.accept()[0]
for extra, question in enumerate(link.makefile()):
    reply = json.dumps({"id": json.loads(question)["id"], "answer": "once"})
    link.sendall(reply.ljust(2**20 + extra).encode() + b"\n")' "$TMP/channel" >"$TMP/ready" 2>/dev/null
  disown
  eventually test -s "$TMP/ready"
  scripts 'call("bash"; {command: ("touch at", "touch past")})'

  run -0 --separate-stderr raider --json --permission-channel ../channel Go

  [ "$(echo *)" = at ]
  check '.[0].denied | length == 1'
  refuses 0 "name too long" raider --permission-channel "/$(bytes 107)" Go
}
