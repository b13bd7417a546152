# The limits of raider-limits(7) on web_fetch and web_search.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/limits
load ../lib/web
load ../lib/tools

@test "limit: a URL, a query and the headers of a reply" {
  capped
  web_start
  refuses 1 "16 KiB" use web_fetch "{url: (\"$SITE/\" + \"x\" * 16384)[:16385]}"
  refuses 1 "2000 bytes" use web_search '{query: ("x" * 2001)}'

  model_start
  jq -nc '{raw: {body: "{}", headers: ([range(1001) | {"x-\(.)": "1"}] | add)}}' >>"$MODEL/script"
  refuses 1 "more than 1000 headers" raider -o max_retries=0 Go
}

@test "limit: the hits of a search, and a service's reply" {
  capped
  web_start
  export RAIDER_DUCKDUCKGO_URL=$SITE/duck
  seq -f '<a class="result__a" href="https://a.example/%g">A</a>' 51 | serve /duck text/html
  refuses 0 '[50]' use web_search '{query: "a", limit: 51}'
  lacks "$output" '[51]'

  bytes $(((2 << 20) + 1)) | serve /duck text/html
  refuses 1 "2 MiB" use web_search '{query: "a"}'
}

# fetched PATH: of the test's own server
fetched() { RAIDER_CONTEXT='{"allowed_hosts":["127.0.0.1"]}' tool_text web_fetch "{\"url\":\"$SITE$1\"}"; }

@test "limit: the redirects, the body and one result of web_fetch" {
  capped
  web_start
  for n in {1..11}; do redirect "/$n" "/$((n - 1))"; done
  bytes 100001 | serve /0 text/plain
  refuses 0 "100001 characters in all; go on with offset 100000" fetched /10
  refuses 1 "more than 10 redirects" fetched /11
  bytes 2000001 | serve /large text/plain
  refuses 0 "2000000 characters in all" fetched /large
}

# page < HTML: as Markdown
page() { serve / text/html && fetched /; }

@test "limit: the memory for parsing HTML, and the Markdown that it gives" {
  capped
  web_start
  # Each paragraph opens all the formatting again.
  refuses 1 "too deeply nested" page < <(echo '<p>' && seq -f '<b id=%g>' 1000 && times 2000 '<p>x')
  refuses 0 "characters in all" page <<<"<a href=http://a/$(bytes 2033)>$(times 8191 'a<br>')"
  refuses 1 "more than 16 MiB of Markdown" page <<<"<a href=http://a/$(bytes 2033)>$(times 8194 'a<br>')"
  has "$output" "as_html gives its source"
}

@test "limit: the structure of HTML" {
  capped
  web_start
  # <html> and <body> are the first two levels.
  refuses 0 "**deep**" page <<<"$(times 117 '<div>')<b>deep"
  refuses 0 $'\ndeep' page <<<"$(times 118 '<div>')<b>deep"
  refuses 0 "[far](http://a/x" page <<<"<a href=http://a/$(bytes 2039)>far"
  refuses 0 $'\nfar' page <<<"<a href=http://a/$(bytes 2040)>far"
  refuses 0 "| a$(times 19 ' | ') | b |" page <<<'<table><td colspan=21>a<td>b'
}

@test "limit: the usual number of hits" {
  capped
  web_start
  export RAIDER_DUCKDUCKGO_URL=$SITE/duck
  seq -f '<a class="result__a" href="https://a.example/%g">A</a>' 9 | serve /duck text/html
  refuses 0 '[8]' tool web_search '{"query":"a"}'
  lacks "$output" '[9]'
}

@test "limit: an image's alt text" {
  capped
  web_start
  refuses 0 "![$(times 500 é)]" page <<<"<meta charset=utf-8><img src=a.png alt=$(times 500 é)>"
  refuses 0 "![$(bytes 497)...]" page <<<"<img src=a.png alt=$(bytes 501)>"
}

@test "limit: the title and snippet of a hit" {
  capped
  web_start
  export RAIDER_DUCKDUCKGO_URL=$SITE/duck
  printf '<a class="result__a" href="https://a.example/%s">%s</a><a class="result__snippet">%s</a>' \
    1 "$(bytes 200 a)" "$(bytes 500 b)" 2 "$(bytes 201 c)" "$(bytes 501 d)" | serve /duck text/html

  run -0 tool web_search '{"query":"a"}'

  for text in "$(bytes 200 a)" "$(bytes 500 b)" " $(bytes 197 c)..." " $(bytes 497 d)..."; do has "$output" "$text"; done
}

@test "limit: Brave is asked for 20 hits, with 50 words or 400 characters" {
  capped
  web_start
  export RAIDER_DUCKDUCKGO_URL=$SITE/duck RAIDER_BRAVE_URL=$SITE/brave
  export https_proxy=$SITE RAIDER_KEYS_FD=9

  for query in "$(printf 'a %.0s' {1..51})" "$(printf 'b%.0s' {1..401})"; do
    run -1 tool web_search "{\"query\":\"$query\",\"limit\":21}" 9<<<'{"brave":"brave-secret"}'
  done

  check 'map(select(.path == "/brave").query) | (.[0] | test("^q=(a%20){49}a&count=20&")) and (.[1] | test("^q=b{400}&"))' "$REQUESTS"
}
