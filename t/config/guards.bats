# Guards add up: no file, flag or starting folder removes one.
# shellcheck disable=SC2154,SC2016
load ../lib/common
load ../lib/config
load ../lib/context
load ../lib/rpc

# meets VERDICT TOOL JSON [OPTION...]
meets() { has "$(raider "${@:4}" permissions check "$2" "$3" 2>&1)" "$1: "; }

guard() {
  put .claude/settings.json "$(jq -n --arg command "$1" \
    '{hooks: {PreToolUse: [{hooks: [{type: "command", $command}]}]}}')"
}

@test "raider's own files and saved settings take nothing away from a Claude Code project" {
  put CLAUDE.md claude-mark
  ask
  before=$system
  put "$TMP/skills/.keep"
  ask --skills "$TMP/skills"
  ask
  [ "$system" = "$before" ]
  lacks "$(<.raider.yml)" claude

  touch .raider.md
  ask
  has "$system" claude-mark
}

@test "'claude: false' turns those files off, and in a project's file needs trust" {
  put CLAUDE.md claude-mark
  put .raider.yml 'claude: false'
  ask
  has "$system" claude-mark
  ask --trust
  lacks "$system" claude-mark

  home_config 'claude: false'
  put .raider.yml 'claude: true'
  ask
  lacks "$system" claude-mark
}

@test "deny and ask rules hold from every file between the top and the root, also with --bare" {
  git init -q
  put "$HOME/.claude/settings.json" '{"permissions":{"deny":["Read(a)"],"allow":["Bash"]}}'
  put .raider/config.yml 'permissions: {deny: ["Read(svc/api/b)"], allow: [Bash]}'
  put svc/.raider.yml 'permissions: {ask: ["Read(./api/c)"]}'
  put .claude/settings.local.json '{"permissions":{"deny":["Read(/svc/*/d)"]}}'
  put svc/.claude/settings.json '{"permissions":{"deny":["Read(api/e)"]}}'
  mkdir svc/api
  cd svc/api

  for flag in --no-color --bare --option=claude=false; do
    for name in a b d e; do meets deny read_file "{\"path\":\"$name\"}" "$flag"; done
    meets ask read_file '{"path":"c"}' "$flag"
    meets allow read_file '{"path":"f"}' "$flag"
  done
  meets ask bash '{"command":"make"}' --bare --trust
  echo 'hooks: {PreToolUse: [{hooks: [{command: ./guard}]}]}' >>../.raider.yml
  has "$(raider config explain 2>&1)" "ignoring 'hooks': above the root"
  echo '{' >../../.claude/settings.local.json
  run -3 raider --bare config explain
}

@test "a trusted guard that has changed stops the run, until it is trusted again or revoked" {
  git init -q
  guard '"$CLAUDE_PROJECT_DIR"/guard.sh'
  executable guard.sh <<<'exit 2'
  ask
  raider trust
  mkdir sub
  run -3 raider -r sub Go
  echo '# a comment' >>guard.sh

  run -3 raider Go
  has "$output" "are not those that you trusted"
  rpc_start
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await run.finished
  check 'map(select(.type == "run.finished"))[0].error | contains("raider trust")' "$EVENTS"
  model_says ok
  rpc_send '{"type":"trust"}' '{"type":"prompt","content":"Go"}'
  rpc_await run.finished 2
  check 'map(select(.type == "run.finished"))[1].status == "completed"' "$EVENTS"

  echo '# another' >>guard.sh
  raider trust --revoke
  ask
}

@test "trust finds a hook's scripts as a shell would" {
  git init -q
  while IFS='|' read -r script command; do
    put "$script" 'exit 0'
    guard "$command"
    raider trust
    echo '# more' >>"$script"
    has "$command $(raider trust --dry-run)" '  new  '
  done <<'END'
my check.sh|sh "./my check.sh"
hooks/a b.py|python3 hooks/a\ b.py
hooks/plain|bash -e hooks/plain
hooks/inner.sh|cd hooks && sh inner.sh
hooks/top.sh|"$(git rev-parse --show-toplevel)/hooks/top.sh"
hooks/deep one.sh|sh -c '"hooks/deep one.sh"'
END
}

@test "a grant of 0.2.0 holds where more scripts are found now, and covers the engine of its url" {
  put 'my check.sh' 'exit 0'
  put .raider.yml 'engine: groq' 'url: https://a.example' \
    "hooks: {Stop: [{hooks: [{command: 'sh \"my check.sh\"'}]}]}"
  home_config 'engine: openai'
  digest() { printf %s "$1" | sha256sum | cut -c1-64; }
  put "$HOME/.raider/trust/$(digest "$ROOT").json" "$(jq -n '{version: 1, digests: $ARGS.positional}' --args \
    "$(digest '["hooks",{"Stop":[{"hooks":[{"command":"sh \"my check.sh\""}]}]},{}]')" \
    "$(digest '["url","","","https://a.example","groq"]')")"

  run -0 raider trust --dry-run --json
  check '.[0].claims | length == 3 and all(.trusted)'
}

@test "a rule that can never match is named, and is exit 3 if it denies" {
  for rule in 'Bash(git reset:* --hard)' 'Bash(a),Bash(b)' 'Read(secrets:*)' 'Read($HOME/x)' \
    'Read(".env")' 'Bash(command:rm)'; do
    run -3 raider --deny "$rule" permissions check bash '{"command":"ls"}'
    has "$output" "$rule"
    run -0 raider --allow "$rule" permissions check bash '{"command":"ls"}'
    has "$output" "ignoring the rule '$rule'"
  done
  meets deny read_file '{"path":"a/x"}' --deny "Read($ROOT/a/**)"
  meets allow read_file '{"path":"a/x"}' --deny "Read(${ROOT%/*}/**)"
}

@test "a deny rule sees through the order and grouping of short options" {
  while IFS='|' read -r verdict rule command; do
    meets "$verdict" bash "{\"command\":\"$command\"}" --dangerously-skip-permissions --deny "Bash($rule)"
  done <<'END'
deny|rm -rf:*|rm -fr x
deny|rm -rf:*|rm -r x -vf
deny|rm -r -f *|/bin/rm -fr x
deny|rm -rf /|rm -f -r /
deny|git push -f:*|git -C . push -uf origin
deny|git * -f|git push -uf origin
allow|rm -rf:*|rm -r x
allow|rm -rf /|rm -fr /tmp/x
allow|find -ls:*|find . -false
END
}

@test "AGENTS.md, .agents/skills and a lone .mcp.json need no flag, also from a subfolder" {
  git init -q
  put AGENTS.md top-mark
  put svc/AGENTS.md svc-mark
  put svc/deep/AGENTS.md deep-mark
  put .agents/skills/tidy/SKILL.md --- 'description: skill-mark' --- 'Tidy.'
  put .mcp.json '{"mcpServers":{"a":{"command":"true"},"b":{"command":"true","disabled":true}}}'
  put "$HOME/.claude/CLAUDE.md" claude-mark
  cd svc

  ask
  in_order "$system" top-mark svc-mark skill-mark
  lacks "$system" claude-mark
  explain --trust
  check '.[0].mcp_servers | map([.name, .state]) == [["a", "enabled"], ["b", "disabled"]]'
  model_calls list_files '{"path":"deep"}'
  model_says ok
  raider Go
  has "$(model_heard 2)" deep-mark
  ask --bare
  lacks "$system" top-mark
}
