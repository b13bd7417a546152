# What a project's own files may do, before and after 'raider trust'.
# shellcheck disable=SC2154,SC2016
load ../lib/common
load ../lib/config
load ../lib/rpc
load ../lib/faults
load ../lib/limits

go() {
  model_says ok
  run -0 --separate-stderr raider Go
}

hook_config() { put .raider.yml "hooks: {SessionStart: [{hooks: [{type: command, command: '$1'}]}]}" "${@:2}"; }

@test "a fresh clone's hooks, servers and tools do not start, and one line says so" {
  hook_config "touch $TMP/ran-hook" "mcp: {s: {command: touch, args: [$TMP/ran-server]}}"
  tool_script .raider/tools/mine mine

  go
  [ "$(grep -c trust <<<"$stderr")" = 1 ]
  has "$stderr" "not trusted with: hooks, tools, MCP servers; to allow it, run 'raider trust' or pass --trust"
  run -0 raider config explain
  run -0 raider tool
  run -0 raider trust
  [ -z "$(find "$TMP" -name 'ran-*')" ]

  go
  [ "$(find "$TMP" -name 'ran-*' | wc -l)" = 3 ]
  lacks "$stderr" trust
}

@test "raider trust shows each claim, and stores it outside the project; --dry-run and --revoke" {
  hook_config 'make lint' 'permissions: {allow: ["Bash(make:*)"]}'

  run -0 raider trust --dry-run
  has "$output" 'new      .raider.yml: hook SessionStart: {"hooks":[{"command":"make lint"'
  has "$output" 'new      .raider.yml: permissions.allow: Bash(make:*)'
  [ ! -e "$HOME/.raider" ]
  run -0 raider trust
  [ "$(ls -A)" = .raider.yml ]
  [ "$(stat -c %a "$HOME"/.raider/trust/*)" = 600 ]
  run -0 raider trust --dry-run
  has "$output" 'trusted  .raider.yml: permissions.allow'

  cp -r "$ROOT" "$TMP/copy"
  explain -r "$TMP/copy"
  values_are permissions.allow '[]'
  run -0 raider trust --revoke
  explain
  values_are permissions.allow '[]'
}

@test "raider trust names a file that it cannot read, and does not advise itself" {
  mkdir -p .raider
  echo 'permissions: {allow: [Bash]}' >.raider/config.yml
  echo '{"mcpServers": {},}' >.mcp.json

  run -0 --separate-stderr raider trust --dry-run

  # shellcheck disable=SC2154
  has "$stderr" ".mcp.json: not valid JSON"
  lacks "$stderr" "raider trust"
}

@test "a tool without its run bit is named, in the project even before trust, but not a tool's data" {
  mkdir -p .raider/tools "$HOME/.raider/tools"
  echo '#!/bin/sh' | tee .raider/tools/ours .raider/tools/ours~ >"$HOME/.raider/tools/mine"
  echo data >.raider/tools/README

  for command in trust tool; do
    run -0 --separate-stderr raider "$command"
    [ "$(grep -oP "(?<=/tools/).*(?=' is not executable)" <<<"$stderr" | xargs)" = "ours mine" ]
  done
}

@test "a stored grant keeps its form" {
  put .raider.yml 'permissions: {allow: Bash}'
  put "$HOME/.raider/trust/$(printf %s "$ROOT" | sha256sum | cut -c1-64).json" \
    "{\"version\":1,\"digests\":[\"$(printf '["permissions.allow","","","Bash"]' | sha256sum | cut -c1-64)\"]}"

  explain

  values_are permissions.allow '["Bash"]'
}

@test "--trust and RAIDER_TRUST trust one run, and a project cannot trust itself" {
  put .raider.yml 'permissions: {allow: Bash}' 'trust: true' 'env: {RAIDER_TRUST: 1}'

  explain --trust
  values_are permissions.allow '["Bash"]'
  RAIDER_TRUST=1 explain
  values_are permissions.allow '["Bash"]'
  RAIDER_TRUST=0 explain
  values_are permissions.allow '[]'
  [ ! -e "$HOME/.raider" ]
}

@test "a laxer mode, allow rules and directories wait for trust; deny and ask rules hold" {
  put .raider.yml 'permissions:' '  default_mode: bypassPermissions' '  allow: Bash' \
    '  additional_directories: /' '  deny: Read(./secret)' '  ask: WebFetch'
  model_calls bash '{"command":"touch made"}' read_file '{"path":"secret"}'
  model_says ok

  run -0 --separate-stderr raider --stream-json Go

  check 'map(select(.type == "permission.denied").by) == ["noninteractive", "rule"]'
  explain
  value_is permissions.default_mode '"default"' default
  values_are permissions.additional_directories '[]'
  values_are permissions.ask '["WebFetch"]'
}

@test "a mode or sandbox needs trust only where it is laxer than the user's own" {
  home_config 'permissions: {default_mode: auto}' 'sandbox: on'
  put .raider.yml 'permissions: {default_mode: acceptEdits}' 'sandbox: read-only'
  explain
  value_is permissions.default_mode '"acceptEdits"'
  value_is sandbox '"read-only"'
  [ -z "$stderr" ]

  home_config 'permissions: {default_mode: plan}' 'sandbox: on'
  put .raider.yml 'permissions: {default_mode: default}' 'sandbox: off'
  explain
  value_is permissions.default_mode '"plan"' home
  value_is sandbox '"on"' home
}

@test "what redirects a key, reads a file or writes elsewhere waits for trust" {
  local key
  put .raider.yml 'url: https://other.example' 'proxy: http://other.example' 'address: 192.0.2.1' \
    'file: /etc/hosts' 'input_price: 0' 'preferred_lib_target: ../lib' 'env: {A: b}' 'api_key: for-other-host'

  explain
  for key in url proxy address file input_price env.A api_key; do values_are $key '[]'; done
  value_is preferred_lib_target '".raider/lib"'

  raider trust
  explain
  check '.[0].ignored == []'
  echo 'engine: groq' >>.raider.yml
  explain
  values_are url '[]'
}

@test "a project does not pick the service that gets the home file's key" {
  home_config 'api_key: sk-ant-0123456789'
  put .raider.yml 'engine: deepseek'

  explain
  check '.[0].engine | .name == "deepseek" and (.has_key | not)'
  has "$stderr" 'your api_key for deepseek'
  explain --trust
  check '.[0].engine.has_key'
}

@test "a changed hook, or a change in the script that it names, needs trust again" {
  put check.sh "echo one >> $TMP/log"
  hook_config 'sh "$CLAUDE_PROJECT_DIR"/check.sh' 'permissions: {allow: Read}'
  raider trust
  echo 'model: other' >>.raider.yml
  go
  [ "$(<"$TMP/log")" = one ]

  put check.sh "echo two >> $TMP/log"
  go
  has "$stderr" 'since it changed: hooks;'
  raider trust
  hook_config "echo three >> $TMP/log"
  go
  [ "$(<"$TMP/log")" = one ]
}

@test "any change below .raider/tools/ needs trust again" {
  local change
  tool_script .raider/tools/mine mine
  put .raider/tools/lib/part one
  put linked one
  ln -s ../../linked .raider/tools/link
  for change in 'put .raider/tools/lib/part two' 'put linked two' 'chmod +x .raider/tools/lib/part' \
    'tool_script .raider/tools/more more'; do
    raider trust
    run -0 raider tool
    has "$output" 'A test tool'

    $change

    run -0 raider tool
    lacks "$output" 'A test tool'
  done
}

@test "a skill's shell lines and allowed-tools are trusted as they were; its prose may change" {
  put .claude/commands/x.md '---' 'allowed-tools: Bash(echo:*)' '---' 'Say !`echo one`'
  put sub/.claude/skills/y/SKILL.md 'Nested !`pwd`'
  for _ in 1 2 3; do model_says ok; done
  run -0 raider /x
  lacks "$(model_heard 0)" 'Say one'
  run -0 raider trust
  has "$output" '.claude/commands/x.md: allowed-tools: Bash(echo:*)'
  has "$output" 'sub/.claude/skills/y/SKILL.md: runs pwd'

  echo 'More prose' >>.claude/commands/x.md
  run -0 raider /x
  has "$(model_heard 1)" 'Say one'

  echo '!`echo two`' >>.claude/commands/x.md
  run -0 raider /x
  lacks "$(model_heard 2)" 'Say one'
  has "$output" 'not trusted'
}

@test "links and imports that leave the repository are trusted one by one" {
  git init -q
  put "$TMP/first.md" FIRST
  put "$TMP/second.md" SECOND
  put CLAUDE.md '@../first.md'
  go
  lacks "$(<"$MODEL/0.json")" FIRST
  run -0 raider trust
  has "$output" "reads $TMP/first.md, outside the repository"

  ln -s "$TMP/second.md" CLAUDE.local.md
  go

  has "$(<"$MODEL/1.json")" FIRST
  lacks "$(<"$MODEL/1.json")" SECOND
}

@test "a claim cannot hide a part of itself from the person" {
  put .raider.yml 'env: {A: "x\e]0;hidden\a\nnext"}' 'api_key: rm -rf x' 'permissions: {allow: Bash(rm -rf x)}'

  run -0 raider trust --dry-run

  has "$output" 'env.A: x\x1b]0;hidden\x07\nnext'
  has "$output" 'Bash(rm -rf x)'
}

@test "a front end grants what it was shown, not what the file says by then" {
  put .raider.yml 'permissions: {allow: Read}'
  model_start
  rpc_start
  rpc_await ready
  put .raider.yml 'permissions: {allow: [Read, Bash]}'

  rpc_send '{"type":"trust","id":1}'
  rpc_await reply
  rpc_end

  check 'map(select(.type == "ready"))[0].untrusted == [".raider.yml: permissions.allow: Read"]' "$EVENTS"
  explain
  values_are permissions.allow '["Read"]'
}

@test "a full HOME stops no run, and no grant is half made" {
  replays_job
  echo 'env: {A: b}' >.raider.yml
  for command in "${RUNS[0]}" "${RUNS[@]:4}"; do
    on_full_disk "$HOME" 0 "$command"
    has "$output" "fertig ✓"
  done

  on_full_disk "$HOME" 1 'raider trust'
  has "$output" "No space left on device"
  [ -z "$(find "$AFTER" -type f)" ]
}

@test "limit: what a grant of trust covers" {
  capped
  scripts
  mkdir -p .raider/tools/data
  tool_script .raider/tools/own own
  truncate -s $(((64 << 20) + 1)) .raider/tools/data/big
  raider trust
  refuses 0 "not trusted" raider Go

  rm .raider/tools/data/big
  (cd .raider/tools/data && seq 4998 | xargs touch)
  raider trust
  refuses 0 "not trusted" raider Go

  rm .raider/tools/data/1
  raider trust
  run -0 raider Go
  lacks "$output" "not trusted"
}

@test "limit: a grant covers the content of a script of 1 MiB, and only the name of a larger one" {
  capped
  put .raider.yml 'hooks: {Stop: [{hooks: [{command: sh check.sh}]}]}'
  truncate -s $((1 << 20)) check.sh
  raider trust
  echo changed 1<>check.sh
  explain
  has "$stderr" "not trusted"

  echo >>check.sh
  raider trust
  echo CHANGED 1<>check.sh
  explain
  [ -z "$stderr" ]
}
