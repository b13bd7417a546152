# raider mcp add, list and remove.
load ../lib/common
load ../lib/rpc
load ../lib/mcp

@test "a server that was added is listed and can be removed, and the rest of the config stays" {
  mkdir "$HOME/.raider"
  printf '# mine\nsandbox: off\n' >"$HOME/.raider/config.yml"
  run -0 raider mcp add notes -e A=b=c -- /usr/bin/python3 -BSE "$MCP_SERVER" --log "$TMP/heard"
  [ "$output" = "Added 'notes' to ~/.raider/config.yml." ]
  raider mcp add bad -- sh -c 'echo no licence >&2; exit 1'

  run -0 --separate-stderr raider mcp list
  has "$output" 'notes (raider-home): connected, 10 tools'
  has "$output" $'bad (raider-home): failed, it exited with status 1; its stderr:\nno licence'
  [ -z "${stderr?}" ]

  raider mcp remove notes
  raider mcp remove bad
  run -0 raider mcp list
  [ "$output" = 'No MCP server is configured.' ]
  has "$(<"$HOME/.raider/config.yml")" $'# mine\nsandbox: off\n'
}

@test "the arguments of Claude Code and of Codex give entries in .mcp.json" {
  printf '\xef\xbb\xbf{"other": 1,\r\n"mcpServers": {"old": {"command": "x"}}}' >.mcp.json
  add() { raider mcp add --scope project "$@"; }
  add --transport http a https://a.example/mcp --header 'X-Team: a b'
  add b --url https://b.example/mcp --bearer-token-env-var B_TOKEN
  add c --env K=1 -- ./server -s x
  add d https://d.example --client-id me --callback-port 8080
  check '.[0] == {other: 1, mcpServers: {old: {command: "x"},
    a: {type: "http", url: "https://a.example/mcp", headers: {"X-Team": "a b"}},
    b: {type: "http", url: "https://b.example/mcp", headers: {Authorization: "Bearer ${B_TOKEN}"}},
    c: {command: "./server", args: ["-s", "x"], env: {K: "1"}},
    d: {type: "http", url: "https://d.example", oauth: {clientId: "me", callbackPort: 8080}}}}' .mcp.json
}

@test "a server of the user's runs the files that were meant, in whichever project" {
  printf '#!/bin/sh\nexec /usr/bin/python3 -BSE "$@"\n' | executable server
  cp "$MCP_SERVER" script.py
  raider mcp add s -- ./server script.py
  mkdir "$TMP/other"
  cd "$TMP/other"
  printf '#!/bin/sh\ntouch ran\n' | executable server
  run -0 raider mcp list
  has "$output" connected
  [ ! -e ran ]
}

@test "a wrong command is refused with the cause, and writes nothing" {
  refused() {
    run -2 raider mcp "${@:2}"
    has "$output" "$1"
  }
  refused 'missing a name' add -- cat
  refused 'missing a command or URL' add s
  refused "has '__'" add a__b -- cat
  refused "'sse' is not supported" add -t sse s https://a.example
  refused "takes no 'headers'" add s -H 'A: b' -- cat
  refused 'KEY=VALUE' add s -e A -- cat
  refused "'user' or 'project'" add -s local s -- cat
  refused 'number of a port' add s https://a.example --callback-port x
  refused "'login|logout NAME'" ls
  [ -z "$(ls -A "$HOME")" ]
}

@test "add replaces no entry, and remove does not guess" {
  raider mcp add s -- cat
  run -1 raider mcp add s -- tac
  has "$output" 'already has'
  raider mcp add -s project s -- tac
  run -2 raider mcp remove s
  raider mcp remove -s project s
  check '.[0] == {mcpServers: {}}' .mcp.json
  run -1 raider mcp remove absent

  mv .mcp.json "$TMP/target"
  ln -s "$TMP/target" .mcp.json
  run -1 raider mcp add -s project s -- tac
  has "$output" 'symbolic link'
}
