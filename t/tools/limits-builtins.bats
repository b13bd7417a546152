# The limits of raider-limits(7) on the file, search, shell and web tools: at each, and just past it.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/limits
load ../lib/tools
load ../lib/web

setup() {
  common_setup
  capped
}
teardown() { end_supervise; }

# fetched PATH: of the test's own server
fetched() { RAIDER_CONTEXT='{"allowed_hosts":["127.0.0.1"]}' tool_text web_fetch "{\"url\":\"$SITE$1\"}"; }

# page < HTML: as Markdown
page() { serve / text/html && fetched /; }

@test "the lines of read_file, and a line in it and in grep" {
  printf '%s\n' "$(times 2000 é)" "$(times 2001 ü)" >wide
  run -0 tool read_file '{"path":"wide"}'
  same "${lines[0]: -2} ${lines[1]: -16}" "éé ü... [truncated]"
  run -0 tool grep '{"pattern":".","output_mode":"content"}'
  same "${lines[0]: -2} ${lines[1]: -12}" "éé ü [line cut]"

  seq 2001 | head -c -1 >numbers
  refuses 0 "[Lines 1-2000 of 2001." tool read_file '{"path":"numbers"}'
}

@test "the text of a file" {
  # Numbers, tabs and newlines add 391 bytes.
  { yes "$(bytes 1000)" | head -n 99 && bytes 609; } >text
  run -0 tool read_file '{"path":"text"}'
  same "${#output}" 100000
  printf x >>text
  refuses 1 "limit=99 fits" tool read_file '{"path":"text"}'
}

@test "what an edit makes of a file" {
  bytes 16384 >f
  refuses 1 "larger than 128 MiB" use edit_file '{path: "f", old_string: "x", new_string: ("y" * 8193), replace_all: true}'
  same "$(wc -c <f)" 16384
}

@test "the files of a search" {
  touch f{1..251}
  refuses 0 "250 of 251 files" tool glob '{"pattern":"*"}'

  mkdir -p "$(bytes 250)"
  touch "$(bytes 250)/$(bytes 145)"{1000..1249}
  refuses 0 "249 of 250 files" tool glob '{"pattern":"x*/*"}'

  yes hit | head -c $((10 << 20)) >large
  refuses 0 large tool grep '{"pattern":"hit"}'
  echo >>large
  refuses 0 "over 10 MiB, not searched: 1" tool grep '{"pattern":"hit"}'
}

@test "what a background job holds" {
  supervise
  shell 'yes aaaaaaa | head -c 524288; echo middle; yes aaaaaaa | head -c 524281' '"run_in_background":true'
  call bash_output '{"bash_id":"bash_1","block":true,"filter":"dle"}'
  has "$content" middle
  shell 'yes aaaaaaa | head -c 524288; echo middle; yes aaaaaaa | head -c 524282' '"run_in_background":true'
  call bash_output '{"bash_id":"bash_2","block":true,"filter":"dle"}'
  has "$content" $'[1 characters truncated] ...\niddle'
}

@test "the streams of Perl code" {
  refuses 0 truncated use perl_eval '{code: "print STDERR q(x) x 15001"}'
  refuses 0 "too much output" use perl_eval '{code: "print q(x) x (2**24 + 1)"}'
}

@test "a notification of a monitor" {
  with_state
  # One write, and so one batch. With their newlines, the first four lines have 8001 characters.
  printf '%s\n' "$(bytes 2001 a)" "$(bytes 2000 b)" "$(bytes 2000 c)" "$(bytes 1997 d)" >lines
  run -0 tool monitor '{"description":"a","command":"cat lines; seq 21 >&2; exit 1"}'
  has "$output" 'a [line cut]\nb'
  has "$output" 'c\n[1 more lines]'
  has "$output" '<stderr>2\n3\n'
}

@test "the redirects, the body and one result of web_fetch" {
  web_start
  for n in {1..11}; do redirect "/$n" "/$((n - 1))"; done
  bytes 100001 | serve /0 text/plain
  refuses 0 "100001 characters in all; go on with offset 100000" fetched /10
  refuses 1 "more than 10 redirects" fetched /11
  bytes 2000001 | serve /large text/plain
  refuses 0 "2000000 characters in all" fetched /large
}

@test "the memory for parsing HTML, and the Markdown that it gives" {
  web_start
  # Each paragraph opens all the formatting again.
  refuses 1 "too deeply nested" page < <(echo '<p>' && seq -f '<b id=%g>' 1000 && times 2000 '<p>x')
  refuses 0 "characters in all" page <<<"<a href=http://a/$(bytes 2033)>$(times 8191 'a<br>')"
  refuses 1 "more than 16 MiB of Markdown" page <<<"<a href=http://a/$(bytes 2033)>$(times 8194 'a<br>')"
  has "$output" "as_html gives its source"
}

@test "the structure of HTML" {
  web_start
  # <html> and <body> are the first two levels.
  refuses 0 "**deep**" page <<<"$(times 117 '<div>')<b>deep"
  refuses 0 $'\ndeep' page <<<"$(times 118 '<div>')<b>deep"
  refuses 0 "[far](http://a/x" page <<<"<a href=http://a/$(bytes 2039)>far"
  refuses 0 $'\nfar' page <<<"<a href=http://a/$(bytes 2040)>far"
  refuses 0 "| a$(times 19 ' | ') | b |" page <<<'<table><td colspan=21>a<td>b'
}

@test "the usual number of hits" {
  web_start
  export RAIDER_DUCKDUCKGO_URL=$SITE/duck
  seq -f '<a class="result__a" href="https://a.example/%g">A</a>' 9 | serve /duck text/html
  refuses 0 '[8]' tool web_search '{"query":"a"}'
  lacks "$output" '[9]'
}

@test "an image's alt text" {
  web_start
  refuses 0 "![$(times 500 é)]" page <<<"<meta charset=utf-8><img src=a.png alt=$(times 500 é)>"
  refuses 0 "![$(bytes 497)...]" page <<<"<img src=a.png alt=$(bytes 501)>"
}

@test "the title and snippet of a hit" {
  web_start
  export RAIDER_DUCKDUCKGO_URL=$SITE/duck
  printf '<a class="result__a" href="https://a.example/%s">%s</a><a class="result__snippet">%s</a>' \
    1 "$(bytes 200 a)" "$(bytes 500 b)" 2 "$(bytes 201 c)" "$(bytes 501 d)" | serve /duck text/html

  run -0 tool web_search '{"query":"a"}'

  for text in "$(bytes 200 a)" "$(bytes 500 b)" " $(bytes 197 c)..." " $(bytes 497 d)..."; do has "$output" "$text"; done
}

@test "the hits that Brave and Google are asked for" {
  web_start
  export RAIDER_DUCKDUCKGO_URL=$SITE/duck RAIDER_BRAVE_URL=$SITE/brave RAIDER_GOOGLE_URL=$SITE/google
  export https_proxy=$SITE GOOGLE_CSE_ID=engine RAIDER_KEYS_FD=9

  run -1 tool web_search '{"query":"a","limit":21}' 9<<<'{"brave":"brave-secret","google":"google-secret"}'

  check 'map({(.path): .query}) | add | (."/brave" | test("count=20&")) and (."/google" | test("num=10&"))' "$REQUESTS"
}

@test "the text of a PDF" {
  # A stand-in, since the spacing of the real one differs from release to release.
  executable "$TMP/bin/pdftotext" <<<$'#!/bin/sh\ncat text; printf "\\f"'
  PATH=$TMP/bin:$PATH
  echo %PDF-1.4 >a.pdf

  bytes 99999 >text
  refuses 0 "Page 1" tool read_file '{"path":"a.pdf","pages":"1"}'
  printf x >>text
  refuses 1 "too much at once" tool read_file '{"path":"a.pdf","pages":"1"}'
}

@test "the bytes of a monitor's stderr" {
  with_state
  refuses 0 "<stderr>b$(bytes 7999 0)<" tool monitor '{"description":"a","command":"printf ab%07999d 0 >&2; exit 1"}'
}
