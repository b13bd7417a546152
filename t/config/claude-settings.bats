# Claude Code's settings files, plugins and MCP scopes, as they reach raider's settings.
# shellcheck disable=SC2154
load ../lib/common
load ../lib/config
load ../lib/limits

user_settings() { put "$HOME/.claude/settings.json" "$1"; }
servers_are() { check "[.[0].mcp_servers[] | \"\(.name) \(.scope) \(.state)\"] | sort == $1"; }

# layout_is NAME READS_CLAUDE [OPTION...]
layout_is() {
  explain "${@:3}"
  check ".[0].layout | .name == \"$1\" and .reads_claude == $2"
}

# plugin KEY FOLDER [PROJECT]: installs it, with a skill
plugin() {
  local list=$HOME/.claude/plugins/installed_plugins.json old='{}'
  [[ ! -e $list ]] || old=$(<"$list")
  put "$list" "$(jq --arg key "$1" --arg folder "$2" --arg project "${3-}" \
    '.plugins[$key] += [{installPath: $folder} + if $project == "" then {} else {projectPath: $project} end]' <<<"$old")"
  put "$2/skills/${2##*/}/SKILL.md" 'A skill'
}

@test "the layout follows from the files, from the repository's top down" {
  user_settings '{}'
  git init -q
  mkdir sub
  put "$TMP/CLAUDE.md" 'Above the repository'
  layout_is native false -r sub
  layout_is native true -r sub --claude
  layout_is native false -r "$HOME"
  touch CLAUDE.local.md
  layout_is claude true -r sub
  layout_is bare false -r sub --bare --claude
  mkdir -p sub/.raider/sessions
  layout_is claude true -r sub
  mkdir sub/.raider/skills
  layout_is raider true -r sub
  rm CLAUDE.local.md
  layout_is raider false -r sub
  put sub/.raider.yml 'claude: true'
  layout_is raider true -r sub
  put sub/.raider.yml 'skills: [claude]'
  layout_is raider true -r sub
}

@test "user, project and local settings add up or replace, below raider's own files" {
  export CLAUDE_CONFIG_DIR=$TMP/claude
  put "$TMP/claude/settings.json" '{"permissions":{"deny":["Read(a)"],"defaultMode":"auto"},"env":{"A":"user","B":2},"model":"opus"}'
  put .claude/settings.json $'\xEF\xBB\xBF{"permissions":{"deny":["Read(b)"],"defaultMode":"plan"},"env":{"A":"project"}}\r'
  put .claude/settings.local.json '{"permissions":{"defaultMode":"acceptEdits"},"worktree":{"baseRef":"head"}}'

  explain --trust

  values_are permissions.deny '["Read(a)", "Read(b)"]'
  value_is permissions.default_mode '"acceptEdits"' .claude/settings.local.json
  value_is worktree.baseRef '"head"'
  check '.[0].ignored | map([.key, .reason]) == [["model", "raider does not use it"]]'
  home_config 'permissions: {default_mode: default}'
  explain --trust
  value_is permissions.default_mode '"default"' home

  model_calls bash '{"command":"echo $A $B >> seen"}'
  model_says ok
  model_calls bash '{"command":"echo $A $B >> seen"}'
  model_says ok
  raider --allow Bash Go
  raider --allow Bash --trust Go
  [ "$(<seen)" = $'user 2\nproject 2' ]
}

@test "a settings file that may hold a deny rule and cannot be read is exit 3" {
  put .claude/settings.json '{"permissions":{"deny":["Bash",]}}'
  refused '.claude/settings.json: '
  put .claude/settings.json '{"permissions":{"deny":{"Bash":true}}}'
  refused "'permissions.deny' must be a list"
  put .claude/settings.json '{"env":[],"permissions":{"defaultMode":"dontAsk","denny":[]}}'
  put .claude/settings.local.json ''
  explain
  has "$stderr" "'env' must be a mapping"
  has "$stderr" "unknown mode 'dontAsk'"
  has "$stderr" "did you mean 'permissions.deny'?"
}

@test "a project switches the user's hooks and guards on or off only if trusted" {
  user_settings '{"hooks":{"Stop":[]},"disableSkillShellExecution":true}'
  put .claude/settings.json '{"disableAllHooks":true,"disableSkillShellExecution":false}'

  explain
  values_are hooks '[["Stop"]]'
  value_is disableSkillShellExecution true
  explain --trust
  values_are hooks '[]'
  value_is disableSkillShellExecution false
}

@test "the limits on agents come from the config, else from Claude Code's variables" {
  export CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH=1 CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS=5
  explain
  value_is max_agent_depth 3
  home_config 'max_agent_depth: 0'
  explain --claude
  value_is max_agent_depth 0
  value_is max_concurrent_agents 5
}

@test "a plugin counts if it is enabled and installed for this project" {
  plugin a@market "$TMP/everywhere"
  plugin a@market "$TMP/here" "$ROOT"
  plugin b@market "$TMP/other" "$TMP/another-project"
  plugin c@market "$TMP/off"
  plugin d@market "$TMP/wanted"
  user_settings '{"enabledPlugins":{"a@market":true,"b@market":true,"c@market":false}}'
  put .claude/settings.json '{"enabledPlugins":{"d@market":true}}'

  explain
  check '.[0].skills | map(.name) == ["a:here"]'
  has "$stderr" 'not trusted with: enabledPlugins'
  explain --trust
  check '.[0].skills | map(.name) == ["a:here", "d:wanted"]'
}

@test "a plugin's manifest names it and adds parts, but none from outside" {
  plugin a@market "$TMP/p"
  user_settings '{"enabledPlugins":{"a@market":true}}'
  put "$TMP/p/.claude-plugin/plugin.json" \
    '{"name":"kit","commands":["./more","../out"],"mcpServers":{"two":{"command":"true"}}}'
  put "$TMP/p/more/in.md" Inside
  put "$TMP/out/out.md" Outside
  put "$TMP/p/.mcp.json" '{"one":{"command":"true"}}'
  put "$TMP/p/hooks/hooks.json" '{"hooks":{"SessionStart":[{"hooks":[{"type":"command","command":"touch $CLAUDE_PLUGIN_DATA/ran"}]}]}}'

  explain --claude

  check '.[0].skills | map(.name) == ["kit:in", "kit:p"]'
  has "$stderr" "ignoring '../out' of the plugin 'kit'"
  servers_are '["plugin:kit:one plugin enabled", "plugin:kit:two plugin enabled"]'
  model_says ok
  raider --claude Go
  [ -e "$HOME/.claude/plugins/data/a-market/ran" ]
}

@test "the first MCP server of a name wins, but one that awaits trust hides none of the user's" {
  local s='{"command":"true"}'
  touch CLAUDE.md
  put .raider.yml 'claude: true' "mcp: {a: $s}"
  home_config "mcp: {a: $s, b: $s}"
  put .mcp.json "{\"mcpServers\":{\"c\":$s,\"d\":$s}}"
  put "$TMP/.mcp.json" "{\"mcpServers\":{\"e\":$s}}"
  put "$HOME/.claude.json" "{\"mcpServers\":{\"d\":$s,\"f\":$s},\"projects\":{\"/other\":{\"mcpServers\":{\"x\":$s}},
    \"$ROOT\":{\"history\":[1],\"mcpServers\":{\"b\":$s,\"c\":$s},\"disabledMcpServers\":[\"f\"]}}}"

  explain
  servers_are '["a raider-home enabled", "b raider-home enabled", "c local enabled", "d user enabled", "e project pending", "f user disabled"]'
  explain --trust
  servers_are '["a raider-project enabled", "b raider-home enabled", "c local enabled", "d project enabled", "e project enabled", "f user disabled"]'
  explain --trust --bare
  servers_are '[]'
}

@test "only trust approves a project's server, with its command; any disabling rejects it" {
  put .mcp.json '{"mcpServers":{"a":{"command":"true"},"b":{"command":"true"},"c":{"command":"true"}}}'
  put .claude/settings.json '{"enableAllProjectMcpServers":true,"disabledMcpjsonServers":["b"]}'
  user_settings '{"enabledMcpjsonServers":["a"]}'
  home_config "mcp_approvals: {$ROOT: {enable_all: true, disabled: [c]}}"
  explain
  servers_are '["a project pending", "b project rejected", "c project rejected"]'

  raider trust
  explain
  servers_are '["a project enabled", "b project rejected", "c project rejected"]'
  put .mcp.json '{"mcpServers":{"a":{"command":"false"}}}'
  explain
  servers_are '["a project pending"]'
}

@test "a broken .mcp.json or ~/.claude.json is named, and the run goes on" {
  touch CLAUDE.md
  put .mcp.json '{'
  put "$HOME/.claude.json" '{"mcpServers":{"a":'

  explain

  has "$stderr" '.mcp.json: '
  has "$stderr" "/.claude.json': not valid JSON"
}

@test "limit: Claude Code's settings have the size and count of a settings file" {
  capped
  mkdir .claude
  { echo '{}' && bytes $(((1 << 20) - 2)) ' '; } >.claude/settings.json
  refused "1 MiB"
  jq -n '{permissions: {deny: [range(5001) | "Read(\(.))"]}}' >.claude/settings.json
  refused "more than 5000 settings"
}
