# The examples of raider-mcp(1) and raider-hooks(7) that the other files leave out.
load ../lib/common
load ../lib/docs
load ../lib/rpc
load ../lib/mcp
load ../lib/hooks

@test "the first example of raider-mcp adds two servers and logs in to one" {
  http_server json --oauth
  printf '#!/bin/sh\nexec /usr/bin/python3 -BSE %s\n' "$MCP_SERVER" | executable "$TMP/bin/notes-server"
  script=$(example man/raider-mcp.1.md "raider mcp login")

  PATH=$TMP/bin:$PATH BROWSER='curl -sL' run -0 bash -ec "${script//https:\/\/tracker.example.com/$URL}"

  has "$output" $'notes (raider-home): connected, 10 tools\ntracker (raider-home): connected, 10 tools'
}

@test "the direnv example sets a variable for a scripted model's command" {
  printf '#!/bin/sh\necho "export STAGE=$1-$2;"\n' | executable "$TMP/bin/direnv"
  hook SessionStart "$(example man/raider-hooks.7.md direnv)"
  model_calls bash '{"command":"echo $STAGE"}'
  model_says ok

  PATH=$TMP/bin:$PATH raider --dangerously-skip-permissions Go

  has "$(model_heard 1)" export-bash
}
