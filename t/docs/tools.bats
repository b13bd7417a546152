# The examples of the pages on tools, the web and MCP that readme.bats leaves out.
load ../lib/common
load ../lib/docs
load ../lib/web

@test "the example of a result is one that a tool can print" {
  example man/raider-tools.7.md '"content":"text for the model"' >result
  executable "$HOME/.raider/tools/own" <<'END'
#!/bin/sh
[ "$1" = --describe ] &&
  exec echo '{"name":"own","description":"A test","protocol":"jsonl","parameters":{"type":"object"}}'
cat result
END

  run -0 raider tool own <<<'{}'

  [ "$output" = "text for the model" ]
}

@test "raider-supervise's example lists a folder" {
  touch file

  run -0 run_example man/raider-supervise.1.md coproc

  check '.[0] | .status == "succeeded" and .content == "file"'
}

@test "the example of web_search gives hits" {
  web_start
  export RAIDER_DUCKDUCKGO_URL=$SITE/duck
  serve /duck text/html <<<'<a class="result__a" href="https://a.example/">Landlock</a>'

  run -0 run_example man/raider-web.7.md "raider tool web_search"

  has "$output" "[1] Landlock"
}

@test "the example of an allow rule releases localhost" {
  web_start
  serve / text/html <<<'<p>Not so blank'
  model_calls web_fetch "{\"url\":\"http://localhost:$PORT/\"}"
  model_says Done.

  run -0 run_example man/raider-web.7.md "WebFetch(domain:localhost)"

  has "$(model_heard 1)" "Not so blank"
}

@test "the example of an entry for raider mcp serve allows just its command" {
  example man/raider-mcp.1.md '"mcpServers": {"raider"' >servers.json
  printf 'test:\n\t@echo passed\n' >Makefile
  jq -nc '"make test", "make other" | {type: "tool.call", call: ., name: "mcp__raider__bash", arguments: {command: .}}' >calls

  run -0 --separate-stderr raider-mcp -wc servers.json <calls

  check 'map(select(.call)) | map(.status) == ["succeeded", "failed"] and .[0].content == "passed"
    and (.[1].content | contains("Bash(make other"))'
}

@test "the examples of the built-in tools search and patch" {
  mkdir src
  printf 'int main(void) {\n  return 1;\n} // TODO\n' >src/main.c
  touch old.c

  run -0 run_example man/raider-builtins.7.md "raider tool grep"
  [ "$output" = "src/main.c:3:} // TODO" ]

  example man/raider-builtins.7.md "Begin Patch" | jq -Rs '{input: .}' | raider tool apply_patch
  has "$(cat src/app.c NOTES)" $'return 0;\n} // TODO\nFixed'
  [[ ! -e old.c && ! -e src/main.c ]]
}
