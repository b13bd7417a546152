# The examples of the pages on config, context, hooks, permissions, trust and providers.
load ../lib/common
load ../lib/docs
load ../lib/config
load ../lib/manifest

setup() {
  common_setup
  mkdir "$HOME/.raider"
}

# replays SAMPLE: its first line, as a command, prints its other lines in the project /src/app
replays() {
  local command=${1%%$'\n'*}
  run -0 bash -c "${command#\$ }"
  [ "${output//$ROOT//src/app}" = "${1#*$'\n'}" ]
}

@test "raider-config's example holds, and its section only with that engine" {
  example man/raider-config.5.md "packs:" >"$HOME/.raider/config.yml"

  explain
  value_is temperature 0.2
  values_are permissions.deny '["Read(./.env)"]'
  [ -z "$stderr" ]

  explain -e anthropic
  values_are temperature '[]'
}

@test "raider-context's detection rule finds a test suite, unless the project opts out" {
  local active='.[0].packs | map(select(.active and .group == "power").name)'
  example man/raider-context.7.md "detect:" >"$HOME/.raider/config.yml"
  put t/unit/first.t "use Test2::V0;"
  touch cpanfile

  explain
  check "$active == [\"testing-fu\"]"

  touch .no-tests
  explain
  check "$active == []"
}

@test "raider-hooks' example formats the file that was written" {
  example man/raider-hooks.7.md "PostToolUse:" >"$HOME/.raider/config.yml"
  executable "$TMP/bin/clang-format" <<<$'#!/bin/sh\necho formatted >"$2"'
  model_calls write_file '{"path":"a b.c","content":"raw"}'
  model_says ok

  PATH=$TMP/bin:$PATH run -0 raider --permission-mode acceptEdits Go

  [ "$(<"a b.c")" = formatted ]
}

@test "raider-permissions' rules decide, and its check prints what it shows" {
  replays "$(example man/raider-permissions.7.md "permissions check")"

  example man/raider-permissions.7.md default_mode >"$HOME/.raider/config.yml"
  decision() { raider --json permissions check "$@" | jq -r .decision; }
  [ "$(decision bash '{"command":"make test"}')" = allow ]
  [ "$(decision write_file '{"path":"migrations/1","content":""}')" = ask ]
  [ "$(decision read_file '{"path":"app/.env"}')" = deny ]
  [ "$(decision write_file "{\"path\":\"$HOME/notes/a\",\"content\":\"\"}")" = allow ]
}

@test "raider trust prints what its page shows" {
  put .raider/config.yml 'permissions: {allow: ["Bash(make:*)"]}'
  tool_script .raider/tools/deploy deploy

  replays "$(example man/raider-trust.7.md "asks for")"
}

@test "raider-provider's commands run on its manifest" {
  local script
  provider_start
  example man/raider-provider.1.md schema_version | sed "s/llm.example/$HOST/" |
    serve "$WELL_KNOWN" application/json
  script=$(example man/raider-provider.1.md "provider inspect")

  ACME_API_KEY=acme-test-key run -0 on_terminal y bash -ec "${script//llm.example/$HOST --allow-internal}"

  has "$output" "large on main: tools_native"
  has "$output" "scripted answer"
}
