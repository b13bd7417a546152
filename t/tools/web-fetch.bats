# web_fetch against a server of our own. Address classes are tested in unit/web/.
load ../lib/common
load ../lib/tools
load ../lib/tls
load ../lib/web

setup() {
  common_setup
  web_start
  export RAIDER_CONTEXT='{"allowed_hosts":["127.0.0.1"]}'
}

# fetch URL [MORE_ARGUMENTS]: prints the result's text.
fetch() {
  tool web_fetch "{\"url\":\"$1\"${2:+,$2}}" | jq -r .content
  return "${PIPESTATUS[0]}"
}

@test "a page comes as Markdown with absolute links, or as its source" {
  serve /docs/a text/html <<<'<title>T</title><script>hidden()</script><h1>Hi</h1><a href="b">next</a>'
  run -0 fetch "$SITE/docs/a"
  same "$output" "URL: $SITE/docs/a
Status: 200
Content-Type: text/html

Title: T

# Hi

[next]($SITE/docs/b)"
  check '.[0].headers["user-agent"] | startswith("raider/")' "$REQUESTS"
  run -0 fetch "$SITE/docs/a" '"as_html":true'
  has "$output" '<script>hidden()</script>'
}

@test "the charset of the header or of a meta element is decoded, also under gzip" {
  printf 'caf\xe9 \x93q\x94' | serve /header 'text/plain; charset=ISO-8859-1' '"manner":"gzip"'
  printf '<meta charset="Shift_JIS"><p>\x93\xfa\x96\x7b' | serve /meta text/html
  printf '<meta http-equiv=content-type content="text/html; charset=koi8-r">\xc4\xc1' | serve /old text/html
  printf 'é' | iconv -t UTF-16 | serve /wide 'text/plain; charset=utf-16'
  printf '\xef\xbb\xbfé \xff' | serve /unknown 'text/plain; charset=none'
  same "$(fetch "$SITE/header" | tail -1)" 'café “q”'
  same "$(fetch "$SITE/meta" | tail -1)" 日本
  same "$(fetch "$SITE/old" | tail -1)" да
  same "$(fetch "$SITE/wide" | tail -1)" é
  same "$(fetch "$SITE/unknown" | tail -1)" 'é �'
}

@test "an internal host gets no request unless a rule names it, however it is spelled" {
  for RAIDER_CONTEXT in '{}' '{"allowed_hosts":["*","localhost"]}'; do
    for host in 127.0.0.1 0x7f.1 2130706433; do
      run -1 fetch "http://$host:$PORT/"
      has "$output" 'refused the loopback address 127.0.0.1'
      has "$output" "--allow 'WebFetch(domain:127.0.0.1)'"
    done
  done
  RAIDER_CONTEXT='{}' run -1 fetch "http://localhost:$PORT/"
  has "$output" "of 'localhost'"
  [ ! -s "$REQUESTS" ]
}

@test "a proxy variable is not used" {
  local first=$SITE
  serve / text/plain <<<direct
  web_start
  http_proxy=$SITE ALL_PROXY=$SITE run -0 fetch "$first/"
  has "$output" direct
  [ ! -s "$REQUESTS" ]
}

@test "redirects are followed within the site, ten at most; others are reported" {
  capped
  local other=$SITE untouched=$REQUESTS
  web_start
  redirect /a/start '../b c'
  serve /b%20c text/plain <<<arrived
  redirect /loop /loop
  redirect /away "$other/x"
  redirect /file "file://$ROOT/x"
  run -0 fetch "$SITE/a/start"
  has "$output" "URL: $SITE/b%20c"
  has "$output" arrived
  run -1 fetch "$SITE/loop"
  has "$output" 'more than 10 redirects'
  run -0 fetch "$SITE/away"
  has "$output" $'Status: 302\n'"Location: $other/x"
  run -0 fetch "$SITE/file"
  has "$output" 'Location: file://'
  [ ! -s "$untouched" ]
}

@test "a URL of another scheme, with a password or with a disguised host is refused" {
  for url in "file://$ROOT/x" "127.0.0.1:$PORT" "http://me:pw@127.0.0.1:$PORT/" "http://%3127.0.0.1:$PORT/"; do
    run -1 fetch "$url"
    has "$output" "cannot read '$url': it"
  done
  [ ! -s "$REQUESTS" ]
}

@test "an error status comes without its body, and a binary is only named" {
  serve /gone text/html '"status":410' <<<'long apology'
  printf '\x89PNG\0\0' | serve /image image/png
  run -0 fetch "$SITE/gone"
  same "$output" "URL: $SITE/gone"$'\nStatus: 410'
  run -1 fetch "$SITE/image"
  has "$output" 'it is no text (image/png, 6 bytes)'
}

@test "a long page comes in parts, and an endless one is cut" {
  capped
  seq 100000 199999 | serve /long text/plain '"manner":"endless"'
  run -0 fetch "$SITE/long"
  has "${lines[-1]}" '[truncated] 2000000 characters in all; go on with offset 100000.'
  run -0 fetch "$SITE/long" '"offset":14'
  same "${lines[3]}" 100002
  run -0 fetch "$SITE/long" '"offset":1999990'
  has "$output" '[truncated] Only the first 2000000 bytes'
  run -1 fetch "$SITE/long" '"offset":3000000'
}

@test "a page that is built to stall the parser is refused" {
  yes '<div>' | head -n 300000 | serve /deep text/html
  capped
  run -1 fetch "$SITE/deep"
  has "$output" 'too deeply nested'
}

@test "a page that trips an assertion of the parser still gets a result" {
  serve /odd text/html <<<'<table><svg><desc><![CDATA[y]]>x'
  run tool web_fetch "{\"url\":\"$SITE/odd\"}"
  check '.[0].content | test("too broken to parse|Status: 200")'
}

@test "https verifies the certificate" {
  tls_certificates
  web_start "$TLS/server.pem"
  serve / text/plain <<<secure
  run -1 fetch "$SITE/"
  has "$output" certificate
  SSL_CERT_FILE=$TLS/ca.pem run -0 fetch "$SITE/"
  has "$output" secure
}

@test "with a prompt, only the model's answer is returned" {
  serve / text/html <<<'<p>The price is 7.'
  local arguments="{\"url\":\"$SITE/\",\"prompt\":\"How much?\"}"
  run -0 tool web_fetch "$arguments"$'\n{"type":"tool.answer","content":"7"}'
  check '.[0] | .type == "request.model" and .purpose == "web_fetch"
    and (.content | contains("The price is 7.") and endswith("How much?"))'
  check '.[1].content == "7"'
  run -1 tool web_fetch "$arguments"$'\n{"type":"tool.answer","error":"no credit"}'
  check '.[1].content | contains("no credit")'
}

@test "in a run, an allow rule releases the host and a prompt goes to web_fetch_model" {
  unset RAIDER_CONTEXT
  serve / text/html <<<'<p>The price is 7.'
  model_calls web_fetch "{\"url\":\"$SITE/\",\"prompt\":\"How much?\"}"
  model_says seven
  model_says finished
  run -0 raider --allow 'WebFetch(domain:127.0.0.1)' -o web_fetch_model=small go
  check '.[0].model == "small"' "$MODEL/1.json"
  same "$(model_heard 2)" seven
}

@test "in a run, bypassPermissions does not release an internal host" {
  unset RAIDER_CONTEXT
  model_calls web_fetch "{\"url\":\"$SITE/\"}"
  model_says finished
  run -0 raider --permission-mode bypassPermissions go
  has "$(model_heard 1)" 'refused the loopback address'
  [ ! -s "$REQUESTS" ]
}
