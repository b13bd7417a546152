# The limits of raider-limits(7) on what an MCP server sends: at each, and just past it.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/limits
load ../lib/rpc
load ../lib/mcp
load ../lib/config
load ../lib/web

setup() {
  common_setup
  capped
}

# answers ID JQ_EXPRESSION: a call that gets this result
answers() { jq -nc --arg call "$1" "{type: \"tool.call\", \$call, name: \"mcp__s__result\", arguments: ($2)}"; }

@test "a result and an error" {
  mcp "$(servers s "$(stdio_entry)")" \
    "$(answers c1 '{content: [{type: "text", text: ("x" * 100000)}]}')" \
    "$(answers c2 '{content: [{type: "text", text: ("x" * 100001)}]}')" \
    "$(answers c3 '{content: [{type: "text", text: ("x" * 11000)}], isError: true}')" \
    "$(answers c4 '{content: [{type: "text", text: ("x" * 11001)}], isError: true}')"

  [ "$(content c1)" = "$(bytes 100000)" ]
  has "$(content c2)" "[cut after 100000 of 100001 characters"
  [ "$(content c3)" = "$(bytes 11000)" ]
  has "$(content c4)" "[1001 characters truncated]"
}

@test "the size of an image" {
  EVENTS=$TMP/events
  { servers s "$(stdio_entry)" &&
    answers c1 '{content: [("", "AA==") | {type: "image", data: ("R0lGODlh" + "A" * (5242880 - 8) + .)}]}'; } |
    raider-mcp --wait >"$EVENTS"

  [[ $(content c1) == *attached*"not shown"* ]]
}

@test "lines that nobody asked for, be they notifications, requests or no JSON-RPC" {
  # Of each kind 50,000 take milliseconds, and so fit into the minute on any machine.
  chatty() {
    stdio_entry | jq -c --arg script "yes '$2' | head -n $1; exec \"\$@\"" \
      '{command: "sh", args: (["-c", $script, "-", .command] + .args)}'
  }

  MCP_TIMEOUT=600000 mcp "$(servers quiet "$(chatty 50000 '{"method":"a"}')" notes "$(chatty 50001 '{"method":"a"}')" \
    asks "$(chatty 50001 '{"id":1,"method":"ping"}')" babbles "$(chatty 50001 '{}')")" "$(list)"

  listed '.servers | .[0].status == "connected" and (.[1:] | all(.reason | contains("it flooded us")))'
}

@test "the part of a prompt in which mentions count" {
  put "$HOME/.raider/config.yml" "mcp: {s: $(stdio_entry)}"
  model_says ok
  model_says ok

  run -0 raider "$(times 65534 x) @s:note://1 more"
  has "$(model_heard 0)" "the first note"
  run -0 raider "$(times 65535 x) @s:note://1"
  lacks "$(model_heard 1)" "the first note"
}

@test "the highest MAX_MCP_OUTPUT_TOKENS" {
  MAX_MCP_OUTPUT_TOKENS=1000001 mcp "$(servers s "$(stdio_entry)")" \
    "$(answers c1 '{content: [{type: "text", text: ("x" * 4000001)}]}')"

  has "$(content c1 | tail -c 200)" "[cut after 4000000 of 4000001 characters"
}

@test "a server's stderr in a report" {
  mcp "$(servers tall "$(shell_entry 'seq 101 121 >&2')" wide "$(shell_entry 'printf "<>%04095d" 0 >&2')")" "$(list)"

  listed '.servers | map(.reason) | (.[0] | test("102\n") and (test("101") | not))
    and (.[1] | test(">0{4095}") and (test("<") | not))'
}

@test "a reason, the warnings about a list, and its pages" {
  executable refuser <<'SH'
#!/bin/sh
exec jq -c --unbuffered '{jsonrpc, id, error: {code: 1, message: ("x" * 5001)}}'
SH

  mcp "$(servers wordy "$(shell_entry ./refuser)" endless "$(stdio_entry --fault pages)" \
    sloppy "$(stdio_entry --tools "$(jq -nc '[range(6) | {name: "t\(.)", inputSchema: 1}]')" --log /dev/null)")" "$(list)"

  listed '.servers[0].reason | test("x\n.*truncated.*\nx") and length < 5050'
  [ "$(notices | grep -c "leaving out")" = 5 ]
  check 'map(select(.method == "tools/list")) | length == 100' "$TMP/heard"
}

@test "open HTTP requests to a server" {
  # It asks 201 questions in reply to the first request, and leaves every request open.
  start /usr/bin/python3 -uSE -c 'import json, socket
listener = socket.create_server(("127.0.0.1", 0), backlog=256)
print(listener.getsockname()[1])
first = listener.accept()[0]
first.recv(65536)
first.sendall(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n" + b"".join(
    b"data: %s\n\n" % json.dumps({"id": n, "method": "ping"}).encode() for n in range(201)))
links = []
while True:
    links.append(listener.accept()[0])
    print("answered")' >server
  disown
  eventually test -s server
  MCP_TIMEOUT=600000 mcp_start "$(servers s "$(http_entry "http://127.0.0.1:$(head -n 1 server)/mcp")")" "$(list)"

  eventually awk '/answered/ { n++ } END { exit n < 200 }' server
  kill -TERM "${pid?}"
  eventually is_gone "$pid"

  [ "$(grep -c answered server)" = 200 ]
}

@test "limit: an MCP server's names, descriptions, images and rounds" {
  local tools images
  tools=$(jq -nc '[{name: ("t" * 65), description: ("x" * 8001), inputSchema: {type: "object"}}]')
  images=$(jq -nc '{content: [range(9) | {type: "image", mimeType: "image/png", data: "$PNG"}]}')

  mcp "$(servers "$(bytes 49)" "$(shell_entry true)" "$(bytes 48)" "$(stdio_entry --tools "$tools")" \
    s "$(stdio_entry --revision 2026-07-28)")" \
    "$(list)" "$(call c1 mcp__s__result "$images")" "$(call c2 mcp__s__again '{"requestState":"other"}')"

  has "$(notices)" "longer than 48 characters"
  listed '.tools | map(select(.server | startswith("x")))[0]
    | (.server | length == 48) and (.name | length == 64) and (.description | test("truncated"))'
  check 'map(select(.call == "c1"))[0].images | length == 8' "$EVENTS"
  has "$(result c2)" "after 10 rounds"
}

@test "limit: an MCP server's redirects" {
  web_start
  echo '{"path":"/mcp","status":307,"headers":{"Location":"/mcp"}}' >>"$WEB/routes"

  mcp "$(servers s "$(http_entry "$SITE/mcp")")" "$(list)"

  listed '.servers[0].status == "failed"'
  check 'length | IN(4, 8)' "$REQUESTS"
}

@test "limit: an MCP server's list" {
  executable server <<SH
#!/bin/bash
while read -r line; do
  [[ \$line =~ \"id\":([0-9]+) ]] || continue
  printf '{"jsonrpc":"2.0","id":%s,"result":{"protocolVersion":"2025-11-25",' "\${BASH_REMATCH[1]}"
  printf '"capabilities":{"tools":{}},"tools":[{"name":"a","description":"%08388608d"}]}}\\n' 0
done
SH

  mcp "$(servers s "$(shell_entry ./server)")" "$(list)"

  has "$(notices)" "larger than 8 MiB"
}
