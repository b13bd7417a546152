# web_search, with all three services played by a server of our own.
load ../lib/common
load ../lib/tools
load ../lib/web

setup() {
  common_setup
  web_start
  export RAIDER_DUCKDUCKGO_URL=$SITE/duck RAIDER_BRAVE_URL=$SITE/brave
  export RAIDER_SERPER_URL=$SITE/serper
  export https_proxy=$SITE # so that even a missed variable leads nowhere else
  serve /duck text/html <<'END'
<div class="result result--ad"><a class="result__a" href="https://ad.example/">Buy</a></div>
<div class="result"><a class="result__a" href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fa.example%2F%3Fx%3D1&amp;rut=9">A &amp; B</a>
<a class="result__snippet">about <b>a</b></a></div>
<a class="result__a" href="https://docs.b.example/">Docs</a>
<a class="result__a" href="https://notb.example/">Lookalike</a>
END
  serve /brave application/json <<<'{"web":{"results":[{"title":"Brave hit","url":"https://docs.b.example","description":"it&#x27;s <strong>b</strong>"}]}}'
  serve /serper application/json <<<'{"organic":[{"title":"Serper\u001b[2J hit","link":"https://s.example/","snippet":"s"}]}'
}

with_keys() {
  RAIDER_KEYS_FD=9 tool web_search "$1" \
    9<<<'{"brave":"brave-secret","serper":"serper-secret"}'
}

@test "without keys DuckDuckGo alone is asked, and its ads and wrappers are dropped" {
  run -0 tool web_search '{"query":"c++ & é","limit":2}'
  same "$output" '[1] A & B
    https://a.example/?x=1
    about a
[2] Docs
    https://docs.b.example/'
  check 'length == 1 and .[0].method == "POST" and .[0].body == "q=c%2B%2B%20%26%20%C3%A9"' "$REQUESTS"
}

@test "the services' hits are merged by rank, each URL once" {
  run -0 with_keys '{"query":"q"}'
  same "$(grep '^\[' <<<"$output")" $'[1] Brave hit\n[2] Serper hit\n[3] A & B\n[4] Lookalike'
  has "$output" "it's b"
}

@test "each key goes to its own service alone, in a header" {
  run -0 with_keys '{"query":"q","limit":30}'
  check 'INDEX(.path) | (.["/brave"] | .headers["x-subscription-token"] == "brave-secret" and .query == "q=q&count=20&text_decorations=0")
    and (.["/serper"] | .headers["x-api-key"] == "serper-secret" and (.body | fromjson) == {q: "q", num: 30})' "$REQUESTS"
  same "$(grep -o secret "$REQUESTS" | wc -l)" 2
}

@test "services that fail, redirect or stay silent do not fail the search" {
  serve /serper application/json '"manner":"silent"' </dev/null
  redirect /brave /elsewhere
  run -0 with_keys '{"query":"q"}'
  has "$output" '[1] A & B'
  has "$output" $'Brave failed: HTTP status 302\nSerper failed: it was too slow'
  lacks "$(<"$REQUESTS")" elsewhere
}

@test "no hits is a result, but a block or a broken reply of every service is a failure" {
  serve /duck text/html <<<'<p>No results.'
  run -0 tool web_search '{"query":"q"}'
  same "$output" 'No results.'
  serve /duck text/html '"status":202' <<<'<div class="anomaly-modal__title">'
  serve /brave text/html <<<'<p>oops'
  RAIDER_SERPER_URL=off run -1 with_keys '{"query":"q"}'
  has "$output" $'Brave failed: the reply is no JSON object\nDuckDuckGo failed: it takes this machine for a robot'
}

@test "a domain filter covers subdomains and no lookalike" {
  run -0 tool web_search '{"query":"q","allowed_domains":["https://B.example/path"]}'
  same "$output" $'[1] Docs\n    https://docs.b.example/'
  run -0 tool web_search '{"query":"q","blocked_domains":["*.b.example","a.example"]}'
  same "$output" $'[1] Lookalike\n    https://notb.example/'
  check 'map(.body) == ["q=q%20site%3Ab.example", "q=q%20-site%3Ab.example%20-site%3Aa.example"]' "$REQUESTS"
}

@test "bad arguments send nothing" {
  run -1 tool web_search '{"query":"q","allowed_domains":["a.example"],"blocked_domains":["b.example"]}'
  has "$output" 'not both'
  run -1 tool web_search '{"query":"q","allowed_domains":["two words"]}'
  has "$output" 'is no domain'
  run -1 tool web_search '{"query":" "}'
  [ ! -s "$REQUESTS" ]
}

@test "in a run, a search key reaches web_search and not the model" {
  model_calls web_search '{"query":"q"}'
  model_says finished
  BRAVE_API_KEY=brave-secret run -0 raider --allow WebSearch go
  has "$(model_heard 1)" '[1] Brave hit'
  run ! grep -r brave-secret "$MODEL" .raider
}

@test "both descriptions together stay under 1.1 KB" {
  run -0 grep '"name":"web_' "$BUILD/libexec/raider/tools.jsonl"
  check 'length == 2 and (map({name, description, parameters}) | tojson | length) < 1100'
}
