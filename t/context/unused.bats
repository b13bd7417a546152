# config explain names each skill, command and agent file that is not in use.
load ../lib/common
load ../lib/context

unused() {
  run -0 --separate-stderr raider --json config explain "$@"
  output=$(jq -r --arg root "$ROOT/" '.unused[] | "\(.path | ltrimstr($root)): \(.reason)"' <<<"$output")
}

@test "each file that is not in use is named with its reason, and no other" {
  file .raider/skills/deploy/SKILL.md Ours
  file .raider/skills/deploy/examples/SKILL.md 'A part of it'
  file .raider/agents/critic.md --- 'description: Reviews' ---
  file .claude/skills/README.md 'About'
  file .claude/skills/deploy/SKILL.md Theirs
  file .claude/skills/talks/layout/SKILL.md Deep
  file .claude/skills/flat.md Flat
  file .claude/skills/lower/skill.md Lower
  file .claude/skills/.hidden/SKILL.md Hidden
  file .claude/skills/blank/SKILL.md
  file .claude/commands/deploy.md Command
  file .claude/agents/other.md --- 'name: critic' 'description: Too' ---
  file .claude/agents/vague.md 'No description'
  file "$TMP/outside.md" Outside
  ln -s "$TMP/outside.md" .claude/commands/linked.md

  unused

  local layout='a skill must be .claude/skills/NAME/SKILL.md'
  [ "$(wc -l <<<"$output")" = 10 ]
  has "$output" "skills/deploy/SKILL.md: '.raider/skills/deploy/SKILL.md' has the name 'deploy' first"
  has "$output" "commands/deploy.md: '.raider/skills/deploy/SKILL.md' has the name 'deploy' first"
  has "$output" "other.md: '.raider/agents/critic.md' has the name 'critic' first"
  for path in talks/layout/SKILL.md flat.md lower/skill.md; do has "$output" "$path: $layout"; done
  has "$output" '.hidden/SKILL.md: a name that starts with a dot'
  has "$output" 'blank/SKILL.md: it is empty'
  has "$output" "vague.md: skipping the agent '.claude/agents/vague.md': it has no description"
  has "$output" 'it is outside the repository'
}

@test "a folder that is not read says why" {
  file "$HOME/.claude/skills/mine/SKILL.md" Mine
  file .raider/commands/go.md Go
  unused
  [ "$output" = "$HOME/.claude/skills/mine/SKILL.md: Claude Code's files are not read here" ]
  unused --bare
  has "$output" 'go.md: --bare reads none'
}
