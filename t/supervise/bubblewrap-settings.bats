# The settings, hooks and config that a command in the sandbox can neither change nor create.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/config
load ../lib/sandbox

setup() { bubblewrap_setup; }

refused() { find . -name '*.refused*' -printf '%P\n' | LC_ALL=C sort | xargs; }

@test "settings can be neither changed nor created, and neither can what an Edit rule denies" {
  mkdir -p sub/.claude db
  echo '{}' >sub/.claude/settings.json
  commands 'echo x >sub/.claude/settings.json' 'mv sub moved' 'mkdir -p .claude; touch .claude/settings.json' \
    'mkdir -p .raider; touch .raider/config.yml' 'echo {} >.mcp.json' 'touch db/x' 'touch sub/x && mv sub/x .'

  results_are "false false false false false false true" --deny 'Edit(db/**)'

  [ "$(find . -mindepth 1 -maxdepth 1 -printf '%f\n' | sort | xargs)" = ".mcp.json.refused db sub x" ]
}

@test "settings cannot be created in a subfolder either" {
  mkdir ../more
  home_config "permissions: {additional_directories: [$TMP/more]}"
  commands 'mkdir -p a/.claude && echo {} >a/.claude/settings.json' \
    'mkdir -p /tmp/b/c/.raider && touch /tmp/b/c/.raider/config.yml && mv /tmp/b .' \
    'touch a/.mcp.json a/.raider.yml && chmod 555 a' 'mkdir d && ln -s ../a/.claude.refused d/.claude' \
    'mkdir ../more/e && touch ../more/e/.mcp.json' 'rm -r b'

  results_are "false false false false false true"

  [ "$(refused)" = "a/.claude.refused a/.mcp.json.refused a/.raider.yml.refused d/.claude.refused" ]
  [ "$(ls -A ../more/e)" = .mcp.json.refused ]
  has "$(results)" "no command write '$ROOT/a/.claude', so that is now '.claude.refused'"
}

@test "a command that is cut off leaves no settings" {
  model_calls bash '{"command":"mkdir a && touch a/.mcp.json && kill -KILL $PPID"}'
  model_says ok

  results_are false

  [ "$(ls -A a)" = .mcp.json.refused ]
}

@test "a checkout brings the settings that were committed before, and no others" {
  repository
  git checkout -qb other
  put pkg/.claude/settings.json '{}'
  ln -s ../skills pkg/.claude/skills
  git add -A && git commit -qm Second && git checkout -q main
  commands 'git checkout -q other' 'git worktree add -q tree' \
    'mkdir new && echo [] >new/.mcp.json && git add new && git commit -qm Third' 'git checkout -q new'

  results_are "true true false false"

  [[ -e pkg/.claude/settings.json && -e tree/pkg/.claude/settings.json ]]
  [ "$(refused)" = "new/.mcp.json.refused new/.mcp.json.refused-2" ]
}

@test "a test's own settings, and the sessions of a raider in a subfolder, are left alone" {
  commands 'mkdir -p case/.claude && touch case/.claude/settings.json && rm -r case' \
    'mkdir -p sub/.raider/sessions cache && touch sub/.raider/{.gitignore,sessions/1.jsonl} cache/.git'

  results_are "true true"

  [ -z "$(refused)" ]
}

@test "git does not stumble over the folders that stand in for missing settings" {
  repository
  commands 'touch new && git stash -qu && touch other && git clean -fdq'

  results_are true

  [ "$(ls -A)" = .git ]
}

@test "a .git file that a command writes opens no other repository" {
  git init -q ../other
  commands "echo gitdir: $TMP/other/.git >.git" 'git init -q && git add -A' \
    "touch $TMP/other/.git/planted"

  results_are "false true false"
}

@test "a new repository, at the top or below, keeps no hooks and no commands in its config" {
  local plant='git config core.fsmonitor ./x && touch .git/hooks/pre-commit'
  commands "git init -q && $plant" "git init -q sub && cd sub && $plant" 'git init -q plain'

  results_are "false false true"

  [ "$(refused)" = ".git/config.refused .git/hooks.refused sub/.git/config.refused sub/.git/hooks.refused" ]
}
