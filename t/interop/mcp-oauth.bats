# Logins against the MCP project's authorization server and its conformance suite, on loopback.
load ../lib/common
load install

setup_file() {
  install_conda node24 nodejs=24
  install_npm mcp-oauth @modelcontextprotocol/{conformance@0.2.0-alpha.12,sdk@1.32.3}
  cp "$BATS_TEST_DIRNAME"/mcp/{loopback,oauth-server}.mjs "$INTEROP_CACHE/mcp-oauth/"
}

setup() {
  common_setup
  NPM=$INTEROP_CACHE/mcp-oauth
  NODE=("$INTEROP_CACHE/node24/bin/node" --import "$NPM/loopback.mjs")
}

# conforms REVISION SCENARIO...
conforms() {
  local scenario failed=
  for scenario in "${@:2}"; do
    run "${NODE[@]}" "$NPM/node_modules/.bin/conformance" client --scenario "auth/$scenario" \
      --spec-version "$1" --command "$BATS_TEST_DIRNAME/mcp/oauth-client"
    [[ $status == 0 && $output == *' 0 failed, 0 warnings'* ]] || failed+="$scenario: $(grep -v 'INFO\|SUCCESS' <<<"$output" | tail -20)"$'\n'
  done
  output=$failed
  [ -z "$failed" ]
}

@test "a scripted model calls a tool of the SDK's server after the token of the login has expired" {
  URL_FILE=$TMP/url "${NODE[@]}" "$NPM/oauth-server.mjs" >"$TMP/log" 2>&1 3>&- &
  started+=("$!")
  disown
  eventually test -s "$TMP/url"
  url=$(<"$TMP/url")/mcp
  raider mcp add notes "$url"
  BROWSER='curl -sL' raider mcp login notes
  token=$(jq -r .access_token "$HOME"/.raider/mcp-logins/*.json)
  is_refused() { [ "$(curl -so /dev/null -w '%{http_code}' -d '' -H "Authorization: Bearer $token" "$url")" = 401 ]; }
  eventually is_refused
  model_calls mcp__notes__refreshes '{}'
  model_says finished

  raider --allow mcp__notes Go

  [[ $(model_heard 1) == [1-9]' so far' ]]
  has "$(<"$MODEL/0.json")" 'Count refreshes.'
}

@test "conformance: discovery" {
  conforms 2026-07-28 metadata-{default,var1,var2,var3,issuer-mismatch} resource-mismatch authorization-server-migration
  conforms 2025-03-26 2025-03-26-oauth-{metadata-backcompat,endpoint-fallback}
}

@test "conformance: clients" {
  conforms 2026-07-28 basic-cimd pre-registration token-endpoint-auth-{basic,post,none}
}

@test "conformance: scopes" {
  conforms 2026-07-28 scope-{from-www-authenticate,from-scopes-supported,omitted-when-undefined,step-up,retry-limit} \
    offline-access-{scope,not-supported}
}

@test "conformance: the issuer of the redirect" {
  conforms 2026-07-28 iss-{supported,not-advertised,supported-missing,wrong-issuer,unexpected,normalized}
}
