# The catalogue of skills and commands, and the skill tool.
load ../lib/common
load ../lib/context
load ../lib/limits
load ../lib/config

@test "without skills there is no list and no skill tool, except in a Claude Code project" {
  ask
  lacks "$tools" " skill "

  mkdir .claude
  ask
  has "$tools" " skill "
  lacks "$system" "Skills."
}

@test "--skills offers each */SKILL.md and *.md by name and description, and is saved" {
  file kit/deploy/SKILL.md --- "name: other" "description: Ship it: fast" --- "deploy-body"
  file kit/notes.md "# Title" "" "Take notes." "notes-body"
  file kit/readme.txt "no skill"
  ask --skills kit
  has "$system" $'- deploy: Ship it: fast\n- notes: Take notes.\n---'
  lacks "$system" -body
  [ -z "$stderr" ]

  ask
  has "$system" "- deploy:"
}

@test "a saved --skills folder outside the repository still works in the next run" {
  file "$HOME/kit/notes.md" "Take notes."
  ask --skills "$HOME/kit"
  ask

  has "$system" "- notes: Take notes."
  [ -z "$stderr" ]
}

@test "a missing skills folder is named" {
  file .raider.yml "skills: [nowhere]"
  ask

  has "$stderr" "no skills at 'nowhere'"
}

@test "a loaded skill follows all results of its turn as a user message" {
  file .raider/skills/deploy/SKILL.md --- "description: Ship" --- 'Deploy to $0.'
  model_calls skill '{"skill":"/deploy","args":"prod"}' list_files '{}'
  ask

  check '.[0].messages[-3:] | map(.role) == ["tool", "tool", "user"]
    and .[0].content == "Launching skill: deploy"' "$MODEL/1.json"
  [ "$sent" = "Base directory for this skill: $ROOT/.raider/skills/deploy"$'\n\nDeploy to prod.' ]
}

@test "a loaded skill is still there after a resume" {
  file .raider/skills/deploy/SKILL.md "Ship." "deploy-body"
  model_calls skill '{"skill":"deploy"}'
  model_says ok
  model_says again
  raider hi
  raider --continue more

  has "$(<"$MODEL/2.json")" deploy-body
}

@test "an unknown or unlisted skill is an error that names the others" {
  file .raider/skills/open/SKILL.md "Open."
  file .raider/skills/manual/SKILL.md --- "disable-model-invocation: Yes" --- "manual-body"
  model_calls skill '{"skill":"manual"}'
  ask
  lacks "$system" manual
  has "$sent" "<tool_use_error>unknown skill 'manual'; available: open</tool_use_error>"

  PROMPT=/manual ask
  has "$sent" manual-body
}

@test "a deny rule keeps a skill from the model, however it spells the name" {
  file .raider/skills/deploy/SKILL.md "Ship." "deploy-body"
  model_calls skill '{"skill":"deploy"}' skill '{"skill":"/deploy"}' skill '{"skill":"//deploy"}'
  ask --deny 'Skill(deploy)'

  lacks "$(<"$MODEL/1.json")" deploy-body
}

@test "user-invocable: false leaves a skill to the model" {
  file .raider/skills/inner/SKILL.md --- "user-invocable: off" --- "Inner."
  ask
  has "$system" "- inner: Inner."

  run -2 raider /inner
}

@test "the first of a name wins, and any skill beats a command" {
  places=(kit .raider/skills "$HOME/.raider/skills" "$HOME/.claude/skills" .claude/skills .agents/skills)
  files=("${places[@]/%//x/SKILL.md}" .raider/commands/x.md "$HOME/.raider/commands/x.md"
    "$HOME/.claude/commands/x.md" .claude/commands/x.md)
  for index in "${!files[@]}"; do file "${files[index]}" "number-$index"; done
  file .raider.yml "claude: true" "skills: [kit]"

  for index in "${!files[@]}"; do
    run -0 raider config explain
    has "$output" "number-$index"
    once "$output" number-
    rm "${files[index]}"
  done
}

@test "a command is named by its path and comes with the command lines" {
  file .claude/commands/git/sync.md "Sync it."
  file .claude/commands/.draft.md "Hidden."
  PROMPT="/git:sync to main" ask

  has "$sent" $'<command-name>/git:sync</command-name>\n<command-args>to main</command-args>\n\nSync it.\n\nARGUMENTS: to main'
  lacks "$system" Hidden.
}

@test "an enabled plugin's skills and commands carry its name" {
  plugin=$HOME/.claude/plugins/cache/kit
  file "$plugin/skills/lint/SKILL.md" 'Lint with ${CLAUDE_PLUGIN_ROOT}/bin.'
  file "$plugin/commands/fix.md" "Fix."
  file "$plugin/extra/one.md" "One."
  file "$plugin/.claude-plugin/plugin.json" '{"name":"tidy","commands":"./extra/one.md"}'
  file "$HOME/.claude/plugins/installed_plugins.json" "{\"plugins\":{\"kit@m\":[{\"installPath\":\"$plugin\"}]}}"
  mkdir .claude
  ask
  lacks "$system" tidy:

  file "$HOME/.claude/settings.json" '{"enabledPlugins":{"kit@m":true}}'
  PROMPT=/tidy:lint ask
  in_order "$system" "- tidy:fix" "- tidy:lint" "- tidy:one"
  has "$sent" "Lint with $plugin/bin."
}

@test "skills with paths and those of a subdirectory are announced at the first touch" {
  file .claude/skills/sql/SKILL.md --- "paths: '*.sql'" --- "For queries."
  file db/.claude/skills/migrate/SKILL.md "For migrations."
  file db/a.sql 1
  model_calls skill '{"skill":"sql"}'
  model_calls read_file '{"path":"db/a.sql"}'
  model_calls skill '{"skill":"sql"}'
  ask

  lacks "$system" "For "
  has "$(model_heard 1)" "unknown skill 'sql'"
  in_order "$(model_heard 2)" "<system-reminder>" "- migrate: For migrations." "- sql: For queries."
  has "$sent" "For queries."
}

@test "front matter reads the same with a BOM and CRLF, and an empty file is no skill" {
  file .raider/skills/empty/SKILL.md
  mkdir .raider/skills/saved
  printf '\xef\xbb\xbf--- \r\ndescription: >\r\n  Two\r\n  lines\r\n---\r\nBody' \
    >.raider/skills/saved/SKILL.md
  ask

  has "$system" $':\n- saved: Two lines\n---'
  [ -z "$stderr" ]
}

@test "broken front matter is named, and what can be read of it holds" {
  file .raider/skills/a/SKILL.md --- "description: Still here" "tags: [open" --- "Body"
  file .raider/skills/b/SKILL.md --- "disable-model-invocation: true" "" "Never closed"
  ask

  has "$system" "- a: Still here"
  lacks "$system" "- b"
  in_order "$stderr" "broken front matter" skills/a/SKILL.md "broken front matter" skills/b/SKILL.md
}

@test "a project's skill that links out of it needs trust" {
  file "$HOME/private/SKILL.md" "secret-text"
  mkdir -p .claude/skills .claude/commands
  ln -s "$HOME/private" .claude/skills/folder
  ln -s "$HOME/private/SKILL.md" .claude/commands/single.md
  file .raider.yml "claude: true" "skills: [$HOME/private]"
  ask
  lacks "$system" secret-text
  has "$stderr" "raider trust"

  ask --trust
  in_order "$system" "- folder: secret-text" "- single: secret-text"
}

@test "model: chooses the model of a /name run" {
  file .raider/commands/quick.md --- "model: haiku" --- "Quick."
  file .raider.yml "agent_models: {haiku: tiny}"
  PROMPT=/quick ask

  check '.[0].model == "tiny"' "$MODEL/0.json"
}

@test "limit: a skill's name and argument-hint" {
  capped
  for size in 250 251; do
    put "$HOME/.raider/skills/$(bytes "$size" "${size: -1}")/SKILL.md" \
      $'---\n'"argument-hint: $(bytes "$size")"$'\n---\nText'
  done
  scripts

  run -0 --separate-stderr raider --rpc

  check '.[0].commands | map(select(.name | test("^[01]")) | [.name, .hint])
    == [["0" * 250, "x" * 250], ["1" * 247 + "...", "x" * 247 + "..."]]'
}

@test "a skill that waits for its paths shows up in a worktree too" {
  mkdir -p .claude/skills/py src
  printf -- '---\ndescription: For Python\npaths: "src/*.py"\n---\nBody' >.claude/skills/py/SKILL.md
  touch src/a.py
  git init -q && git add src && git -c user.name=T -c user.email=t@example.invalid commit -qm Start
  model_calls enter_worktree '{}'
  model_calls read_file '{"path":"src/a.py"}'
  model_says ok

  run -0 raider --permission-mode acceptEdits Go

  has "$(model_heard 2)" "- py: For Python"
}
