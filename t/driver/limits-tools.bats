# The limits of raider-limits(7) on tools, and on what servers send.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/limits
load ../lib/web
load ../lib/rpc
load ../lib/mcp

setup() {
  common_setup
  capped
}

# own_tool NAME SCRIPT [MORE_MEMBERS]
own_tool() {
  executable "$HOME/.raider/tools/own" <<SH
#!/bin/sh
[ "\$1" = --describe ] &&
  exec echo '{"name":"$1","description":"A test","effect":"read","parameters":{"type":"object"}${3:+,$3}}'
$2
SH
}

@test "any tool's name, context, output and result" {
  own_tool "$(bytes 65)" :
  run raider tool
  has "$output" "1 to 64"

  own_tool own "head -c 120001 /dev/zero | tr '\0' x"
  refuses 0 truncated use own {}
  own_tool own "head -c $(((16 << 20) + 1)) /dev/zero | tr '\0' x"
  refuses 1 "printed more than 16 MiB" use own {}
  own_tool own "{ printf '<'; head -c 65536 /dev/zero | tr '\0' x; } >&2; exit 1"
  refuses 1 "own: xxx" use own {}

  jq -nc '{type: "tool.call", call: "c1", name: "glob", context: {a: ("x" * 131072)}}' >call
  refuses 0 "'RAIDER_CONTEXT' has 128 KiB or more" raider-supervise <call
}

@test "notifications that wait" {
  jq -nc '{type: "job.notice", content: ("x" * 30001)}, (range(2; 1002) | {type: "job.notice", content: "\(.)"}),
    {type: "tool.result", content: ""}' >records
  own_tool own 'cat records' '"protocol":"jsonl"'
  scripts 'call("own"; {})'

  run -0 raider --events Go

  check 'map(select(.notification).content)[0] | test("truncated") and endswith("\n1000")'
}

@test "a path" {
  refuses 1 "too long" use read_file '{path: ("a/" * 2048)}'
  echo text >./0
  for n in {1..41}; do ln -s $((n - 1)) "$n"; done
  refuses 0 text use read_file '{path: "40"}'
  refuses 1 "symbolic links" use read_file '{path: "41"}'
}

@test "files that are read or changed" {
  yes | head -c $(((256 << 10) + 1)) >text
  refuses 1 "256 KiB" use read_file '{path: "text"}'
  { printf '\xff\xfe' && yes a | tr '\n' '\0' | head -c $((8 << 20)); } >wide
  refuses 1 binary use read_file '{path: "wide", limit: 1}'
  echo %PDF-1.4 >a.pdf && truncate -s $(((32 << 20) + 1)) a.pdf
  refuses 1 "32 MiB" use read_file '{path: "a.pdf"}'
  truncate -s $(((128 << 20) + 1)) huge
  refuses 1 "128 MiB" use write_file '{path: "huge", content: ""}'
}

@test "a notebook" {
  truncate -s $(((16 << 20) + 1)) a.ipynb
  refuses 1 "16 MiB" use read_file '{path: "a.ipynb"}'
  jq -n '{cells: [range(11) | {cell_type: "code", source: ("x" * 9100)}]}' >a.ipynb
  refuses 1 "have more than" use read_file '{path: "a.ipynb"}'

  jq -n '{cells: [{cell_type: "code", source: "", outputs: [{output_type: "stream", text: ("x" * 10001)},
    (range(9) | {output_type: "display_data", data: {"image/png": "iVBORw0KGgoAAAAA"}})]}]}' >a.ipynb
  run -0 "$BUILD/libexec/raider/raider-tool-read_file" <<<'{"path":"a.ipynb"}'
  check '.[0] | (.images | length == 8) and (.content | test("truncated"))'
}

@test "what a search reports" {
  yes "$(bytes 1000)" | head -n 101 >wide
  seq 251 >numbers
  run -0 use grep '{pattern: "x", output_mode: "content"}'
  ((${#output} > 98000 && ${#output} < 100300))
  run -0 use grep '{pattern: "[0-9]", output_mode: "content"}'
  has "$output" :250
  lacks "$output" :251
}

@test "a command and Perl code" {
  refuses 0 ok use bash '{command: ("echo ok" + " " * (131071 - 7))}'
  refuses 1 "128 KiB" use bash '{command: ("echo ok" + " " * (131072 - 7))}'
  refuses 0 truncated use bash '{command: "printf %030001d 0"}'
  refuses 1 "128 KiB" use perl_eval '{code: (" " * 131071 + "1")}'
  refuses 0 truncated use perl_eval '{code: "print q(x) x 15001"}'
}

@test "a URL, a query and the headers of a reply" {
  web_start
  refuses 1 "16 KiB" use web_fetch "{url: (\"$SITE/\" + \"x\" * 16384)[:16385]}"
  refuses 1 "2000 bytes" use web_search '{query: ("x" * 2001)}'

  model_start
  jq -nc '{raw: {body: "{}", headers: ([range(1001) | {"x-\(.)": "1"}] | add)}}' >>"$MODEL/script"
  refuses 1 "more than 1000 headers" raider -o max_retries=0 Go
}

@test "the hits of a search, and a service's reply" {
  web_start
  export RAIDER_DUCKDUCKGO_URL=$SITE/duck
  seq -f '<a class="result__a" href="https://a.example/%g">A</a>' 51 | serve /duck text/html
  refuses 0 '[50]' use web_search '{query: "a", limit: 51}'
  lacks "$output" '[51]'

  bytes $(((2 << 20) + 1)) | serve /duck text/html
  refuses 1 "2 MiB" use web_search '{query: "a"}'
}

@test "a model's reply, and a list of models" {
  web_start
  echo '{"data":[{"id":"a"}],"has_more":true,"last_id":"a"}' | serve /v1/models application/json
  run -0 raider-engine -e anthropic -k none -o "url=$SITE/v1" <<<'{"type":"models"}'
  check 'length == 20' "$REQUESTS"

  printf ':%s\n\n' "$(bytes 1000000)" | serve /v1/chat/completions text/event-stream '"manner":"endless"'
  refuses 1 "larger than 128 MiB" raider -e openai -k none -o "url=$SITE/v1" -o max_retries=0 Go
}

@test "an MCP server's names, descriptions, images and rounds" {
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

@test "an MCP server's redirects" {
  web_start
  echo '{"path":"/mcp","status":307,"headers":{"Location":"/mcp"}}' >>"$WEB/routes"

  mcp "$(servers s "$(http_entry "$SITE/mcp")")" "$(list)"

  listed '.servers[0].status == "failed"'
  check 'length | IN(4, 8)' "$REQUESTS"
}

@test "an MCP server's list" {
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

@test "the name of a provider's alias" {
  refuses 2 32 raider provider add "$(bytes 33)" 127.0.0.1:1
}
