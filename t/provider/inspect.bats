# provider inspect against a TLS server of our own. The manifest's rules are in unit/provider/.
load ../lib/common
load ../lib/manifest

setup() {
  common_setup
  provider_start
}

inspect() { raider-provider inspect "$HOST" --allow-internal "$@"; }

@test "a valid manifest is shown, with no credential sent and nothing stored" {
  OPENAI_API_KEY=sk-other-provider run -0 raider provider inspect "$HOST" --allow-internal
  has "$output" "main: openai-chat at $SITE/v1, auth k"
  has "$output" 'm1 on main: tools_native'
  check 'length == 1 and (.[0].headers | keys == ["accept", "host", "user-agent"] and .accept == "application/json")' "$REQUESTS"
  [ -z "$(find "$HOME" "$ROOT" -mindepth 1)" ]
}

@test "the document is the same in all three formats, with the defaults filled in" {
  publish 'del(.auth, .endpoints[0].auth_ref, .models[0].capabilities) | .provider_id = 42'
  inspect --json >doc.json
  inspect --yaml >doc.yaml
  inspect --msgpack >doc.msgpack
  check '.[0] | keys == ["address", "elapsed", "final_url", "manifest", "notes", "redirects", "status", "url", "version", "warnings"]
    and .status == "completed" and .address == "127.0.0.1" and .url == .final_url
    and (.manifest | .auth == [] and .extensions == {} and .provider_id == "42" and .models[0].capabilities == {})' doc.json
  /usr/bin/python3 -c 'import json, msgpack, yaml
a, b, c = ({**load(open(f"doc.{name}", "rb")), "elapsed": 0}
           for name, load in [("json", json.load), ("yaml", yaml.safe_load), ("msgpack", msgpack.load)])
assert a == b == c'
}

@test "what raider cannot use is a warning, and extensions are a note" {
  publish '.issuer = "https://other.example" | .auth[0].type = "oauth" | .extensions = {b: {command: "x"}, a: 1}
    | .endpoints[0] += {dialect: "novel", base_url: "http://10.0.0.1"} | .models[0].capabilities.magic = false'
  run -0 inspect --json
  check '.[0] | (.warnings | join("\n") | test("issuer.*\n.*novel.*\n.*plain http\n.*private.*\n.*oauth.*\n.*magic"))
    and (.notes | length == 1 and (.[0] | test("a.*b.*inert"))) and .manifest.extensions.b.command == "x"'
}

@test "an internal address is refused before any request" {
  run -1 --separate-stderr raider-provider inspect "$HOST" --json
  check '.[0] | .status == "refused" and (.error | contains("loopback")) and has("manifest") == false'
  has "$stderr" --allow-internal
  run -1 raider-provider inspect "localhost:$PORT"
  has "$output" loopback
  [ ! -s "$REQUESTS" ]
}

@test "the certificate must be trusted, and be for the name rather than the address" {
  SSL_CERT_FILE='' run -1 --separate-stderr inspect --json
  check '.[0] | .status == "failed" and (.error | contains("certificate"))'
  provider_start IP:127.0.0.1,IP:::1
  run -1 raider-provider inspect "localhost:$PORT" --allow-internal
  has "$output" certificate
  [ ! -s "$REQUESTS" ]
  provider_start DNS:localhost
  run -0 raider-provider inspect "https://LOCALHOST:$PORT/" --allow-internal
}

@test "three redirects within the origin are followed, and a fourth fails" {
  capped
  redirect "$WELL_KNOWN" /1
  redirect /1 "$SITE/2"
  redirect /2 3
  manifest | serve /3 text/plain
  run -0 inspect --json
  check ".[0] | .final_url == \"$SITE/3\" and (.redirects | length) == 3"
  redirect /3 /4
  run -1 --separate-stderr inspect --json
  check '.[0] | .status == "failed" and (.error | contains("more than 3 redirects"))'
}

@test "a redirect to another origin or with a password is refused, and no proxy is used" {
  local other=$PORT untouched=$REQUESTS
  provider_start
  export https_proxy=http://127.0.0.1:$other ALL_PROXY=http://127.0.0.1:$other
  for target in "https://127.0.0.1:$other/x" "http://$HOST/x" "https://localhost:$PORT/x" "https://me:pw@$HOST/x"; do
    redirect "$WELL_KNOWN" "$target"
    run -1 --separate-stderr inspect --json
    check ".[0] | .status == \"refused\" and .location == \"$target\""
  done
  check 'length == 4' "$REQUESTS"
  [ ! -s "$untouched" ]
}

# fails_with TEXT [MORE_MEMBERS] < BODY
fails_with() {
  serve "$WELL_KNOWN" application/json "${2-}"
  run -1 --separate-stderr inspect --json
  check '.[0].status == "failed"'
  has "$stderr" "$1"
}

@test "an error status, bad JSON, a repeated key, deep nesting and a forbidden field fail" {
  capped
  manifest | fails_with 'HTTP status 500' '"status":500'
  fails_with 'invalid manifest' <<<'<html>'
  fails_with 'invalid manifest' </dev/null
  manifest | sed '1a "iss\\u0075er": "https://other.example",' | fails_with "duplicate key 'issuer'"
  head -c 900000 /dev/zero | tr '\0' '[' | fails_with 'invalid manifest'
  manifest '.models[0].systemPrompt = "x"' | fails_with "models[0]: forbidden field 'systemPrompt'"
}

@test "1 MiB is read, with a BOM and CRLF too; more is not" {
  capped
  { printf '\xef\xbb\xbf' && manifest | sed 's/$/\r/' && yes ''; } | head -c 1048576 >full
  serve "$WELL_KNOWN" application/json <full
  run -0 inspect
  { cat full && echo; } | fails_with 'larger than 1 MiB'
  fails_with 'larger than 1 MiB' '"manner":"endless"' <full
}

@test "a body that drips fails after 10 seconds" {
  fails_with 'within 10 seconds' '"manner":"drip"' <<<' '
}

@test "a manifest's text never reaches a terminal as control codes" {
  publish '.extensions = {"\u001b]0;a\u0007\u009b2J": "\u001b[2J\u009b2J\u202e\u007f"}'
  for flag in --no-color --json --yaml; do
    on_terminal '' raider-provider inspect "$HOST" --allow-internal "$flag" >>seen
  done
  publish '.models[0].id = "\u001b[2J"'
  run -1 on_terminal '' raider-provider inspect "$HOST" --allow-internal
  has "$output" '\x1b[2J'
  has "$(<seen)" inert
  run -1 grep -P '[\x{1b}\x{07}\x{7f}\x{9b}\x{202e}]' seen
}

@test "a bad target or flag is a usage error, and nothing is fetched" {
  for words in '' "$HOST $HOST" localhost "http://$HOST" "https://me:pw@$HOST" "$HOST/other" "$HOST?q" "$HOST#f" \
    "$HOST --stream-json" "$HOST --json --yaml" "$HOST --json=2" "$HOST --yes"; do
    # shellcheck disable=SC2086
    run -2 --separate-stderr raider-provider inspect --allow-internal $words
    [ -z "$output" ]
  done
  run -2 raider-provider frobnicate
  [ ! -s "$REQUESTS" ]
}
