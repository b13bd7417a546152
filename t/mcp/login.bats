# Logging in to an MCP server with OAuth. curl stands in for the browser; the model is scripted.
load ../lib/common
load ../lib/rpc
load ../lib/mcp

# guarded_server [OPTION...]: starts a server that wants a login, and adds it as "s"
guarded_server() {
  rm -f "$TMP/url" "$HOME/.raider/config.yml"
  http_server json --oauth "$@"
  raider mcp add s "$URL/mcp" >/dev/null
  export BROWSER='curl -sL'
}

stored() { jq -r ".$1" "$HOME"/.raider/mcp-logins/*.json; }
echo_call() { mcp "$(servers s "$(http_entry "$URL/mcp")")" "$(call c1 mcp__s__echo "${1-}")"; }
refreshes() { grep -c '"grant_type": "refresh_token"' "$TMP/heard"; }

@test "a run without a login names the command and goes on; after the login the tools are there" {
  guarded_server
  model_says alone
  model_calls mcp__s__echo '{}'
  model_says finished

  run -0 --separate-stderr raider Go
  [ "$output" = alone ]
  has "${stderr?}" $'MCP server \'s\': it needs a login\nhint: run \'raider mcp login s\''
  run -0 raider mcp list --json
  check '.[0].servers[0].needs_login'

  run -0 raider mcp login s
  has "$output" "Logged in to 's'."
  [ "$(stat -c %a "$HOME"/.raider/mcp-logins{,/*.json})" = $'700\n600' ]
  check "map(select(.oauth == \"/authorize\" or .oauth == \"/token\").resource) == [\"$URL/mcp\", \"$URL/mcp\"]" "$TMP/heard"
  check 'any(.oauth == "/authorize" and .scope == "read") and any(.application_type == "native")' "$TMP/heard"
  raider --allow mcp__s Go
  [ "$(model_heard 2)" = 'echo {}' ]
}

@test "without a browser the last page's address, or its code, can be pasted" {
  guarded_server
  for part in '.*' '[^?]*?code=\([0-9a-f]*\).*'; do
    start_talking "$TMP/out" bash -c 'raider mcp login s --no-browser 2>&1'
    eventually grep /authorize "$TMP/out"
    last_page=$(curl -sw '%{redirect_url}' "$(grep -o 'http://.*/authorize.*' "$TMP/out")")
    rpc_send "${last_page/state=/state=x}"
    eventually grep 'paste all of it' "$TMP/out"
    rpc_send "$(expr "$last_page" : "${part/#.\*/\\(.*\\)}")"
    rpc_end
    echo_call
    [ "$(result c1)" = 'succeeded: echo {}' ]
    raider mcp logout s
  done
}

@test "a request to the redirect's port without the login's state changes nothing" {
  guarded_server
  start_talking "$TMP/out" bash -c 'raider mcp login s --no-browser 2>&1'
  eventually grep /authorize "$TMP/out"
  last_page=$(curl -sw '%{redirect_url}' "$(grep -o 'http://.*/authorize.*' "$TMP/out")")
  has "$(curl -s "${last_page%%\?*}?error=access_denied")" 'not the login'
  has "$(curl -s "$last_page")" 'close this page'
  rpc_end
}

@test "a token is renewed when it is due, and when the server refuses it" {
  guarded_server
  raider mcp login s
  file=$(echo "$HOME"/.raider/mcp-logins/*.json)
  sed -i 's/"renew_at": [0-9.]*/"renew_at": 1/' "$file"
  echo_call
  [ "$(result c1) $(refreshes)" = 'succeeded: echo {} 1' ]

  mcp_start "$(servers s "$(http_entry "$URL/mcp")")" "$(list)"
  rpc_await listed
  curl -s "$URL/expire"
  rpc_send "$(call c1 mcp__s__echo)" "$(call c2 mcp__s__echo)"
  rpc_await tool.result 2
  [ "$(result c1) $(result c2) $(refreshes)" = 'succeeded: echo {} succeeded: echo {} 2' ]
}

@test "raiders that renew at once all go on, though a refresh token works only once" {
  guarded_server --fault slow
  raider mcp login s
  curl -s "$URL/expire"
  run -0 xargs -P4 -I{} raider mcp list < <(seq 4)
  [ "$(grep -c connected <<<"$output") $(refreshes)" = '4 1' ]
}

@test "a revoked login fails the call with the command, and a new one is taken up without a restart" {
  guarded_server
  raider mcp login s
  mcp_start "$(servers s "$(http_entry "$URL/mcp")")" "$(list)"
  rpc_await listed
  curl -s "$URL/revoke"
  rpc_send "$(call c1 mcp__s__echo)"
  rpc_await tool.result
  has "$(result c1)" $'cannot renew its login: invalid_grant\nhint: run \'raider mcp login s\''
  raider mcp login s
  rpc_send "$(call c2 mcp__s__echo)"
  rpc_await tool.result 2
  [ "$(result c2)" = 'succeeded: echo {}' ]
}

@test "the next login asks for a scope that a call lacked, beside the old ones" {
  guarded_server
  raider mcp login s
  echo_call '{"scope":"write"}'
  has "$(result c1)" "hint: run 'raider mcp login s'"
  raider mcp login s
  echo_call '{"scope":"write"}'
  has "$(result c1)" succeeded
  raider mcp login s --scopes a,b
  check 'map(select(.oauth == "/authorize").scope) == ["read", "read write", "a b"]' "$TMP/heard"
}

@test "no token reaches the model or the journal, from the server or from its file" {
  guarded_server
  raider mcp login s
  curl -s "$URL/expire"
  model_calls bash '{"command":"cat ~/.raider/mcp-logins/*.json; env"}'
  model_says finished
  raider --dangerously-skip-permissions Go
  has "$(model_heard 1)" '"refresh_token": "[redacted key]"'
  run -1 grep -rE '(access|refresh)-[0-9a-f]{8}' .raider "$MODEL"

  echo_call "{\"quoted\":\"$(stored access_token)\"}"
  [ "$(content c1)" = 'echo {"quoted": "[redacted key]"}' ]
}

@test "a token goes only to the entry that it was made for" {
  guarded_server
  raider mcp login s
  mcp "$(servers s "$(http_entry "$URL/mcp?other")" t "$(http_entry "$URL/mcp")")" "$(list)"
  listed '.servers | all(.needs_login)'
}

@test "logout and remove revoke the tokens and delete them" {
  guarded_server
  for command in logout remove; do
    raider mcp login s
    token=$(stored refresh_token)
    raider mcp $command s
    check "any(.oauth == \"/revoke\" and .token == \"$token\")" "$TMP/heard"
    run -1 grep -r "$token" "$HOME"
  done
}

@test "a client that was registered by hand is used with its secret" {
  guarded_server
  raider mcp add own "$URL/mcp" --client-id mine --client-secret
  run -1 raider mcp login own
  has "$output" "'MCP_CLIENT_SECRET' is not set"
  MCP_CLIENT_SECRET=hush raider mcp login own
  curl -s "$URL/expire"
  run -0 raider mcp list
  has "$output" 'own (raider-home): connected'
  check "all(.oauth != \"/register\") and map(select(.oauth == \"/token\").basic) == ([\"Basic \" + (\"mine:hush\" | @base64)] | . + .)" "$TMP/heard"
}

@test "a login that cannot be trusted stops with the cause, before any code is redeemed" {
  for case in 'resource:another resource' 'issuer:claims to be' 'pkce:PKCE' 'mixup:as its issuer' \
    'denied:it was refused: access_denied' 'huge:larger than 1 MiB'; do
    guarded_server --fault "${case%%:*}"
    run -1 raider mcp login s
    has "$output" "${case#*:}"
  done
  check 'all(.oauth != "/token")' "$TMP/heard"
}

@test "a damaged login is named, and the next login replaces it" {
  guarded_server
  raider mcp login s
  truncate -s 20 "$HOME"/.raider/mcp-logins/*.json
  run -0 raider mcp list
  has "$output" "cannot use '$HOME/.raider/mcp-logins/s-"
  raider mcp login s
  run -0 raider mcp list
  has "$output" connected
}

@test "there is no login to a program, an open server or an untrusted one" {
  http_server json
  raider mcp add program -- cat
  raider mcp add --scope project theirs "$URL/mcp"
  raider mcp add open "$URL/mcp"
  for case in 'program:only a server with a URL' "theirs:run 'raider trust'" 'open:it asks for none' 'absent:no MCP server has that name'; do
    touch CLAUDE.md
    run -1 raider mcp login "${case%%:*}"
    has "$output" "${case#*:}"
  done
}
