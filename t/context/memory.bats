# The CLAUDE.md hierarchy, its imports and rules.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/context
load ../lib/limits

setup() {
  common_setup
  git init -q .
}

# touches PATH...: a run that reads each in a turn of its own
touches() {
  local path
  for path; do model_calls read_file "{\"path\":\"$path\"}"; done
  ask
}

@test "a Claude Code project gets the neutral text and no default pack, and nothing is saved" {
  file CLAUDE.md "Project words."
  ask

  in_order "$system" "You are a coding agent" "CLAUDE.md" "Project words."
  lacks "$system" "You are raider"
  lacks "$system" "Pack "
  [ ! -e .raider.yml ]
}

@test "a raider project reads CLAUDE.md too, and keeps its persona" {
  file .raider.md "Own."
  file CLAUDE.md "Project words."
  ask
  in_order "$system" "You are raider" "Own." "Project words." "Pack caveman"
}

@test "memory goes from the user's files down to the working directory" {
  file "$HOME/.claude/CLAUDE.md" "user-memory"
  file "$HOME/.claude/rules/style.md" "user-rule"
  file ../CLAUDE.md "above-the-repository"
  file CLAUDE.md "top-memory"
  file .claude/CLAUDE.md "top-hidden"
  file .claude/rules/deep/tests.md "top-rule"
  file CLAUDE.local.md "top-local"
  file app/CLAUDE.md "app-memory"
  file app/sub/CLAUDE.md "below-the-root"
  ask -r app

  in_order "$system" user-memory user-rule top-memory top-hidden top-rule top-local app-memory
  lacks "$system" above-the-repository
  lacks "$system" below-the-root
}

@test "CLAUDE_CONFIG_DIR replaces ~/.claude" {
  file "$HOME/.claude/CLAUDE.md" "usual"
  file "$TMP/other/CLAUDE.md" "moved"
  mkdir .claude
  CLAUDE_CONFIG_DIR=$TMP/other ask

  has "$system" moved
  lacks "$system" usual
}

@test "AGENTS.md stands in for a blank CLAUDE.md, and no file comes twice" {
  file AGENTS.md "shared-words"
  file CLAUDE.md ""
  ask
  once "$system" shared-words

  file CLAUDE.md "own-words"
  ask
  lacks "$system" shared-words

  file CLAUDE.md "@AGENTS.md"
  ask --claude --openai
  once "$system" shared-words

  ln -sf AGENTS.md CLAUDE.md
  ask
  once "$system" shared-words
}

@test "an import is replaced by its file, relative to the importer, but not in code" {
  file CLAUDE.md "Before @docs/a.md after." 'Span `x @docs/code.md y`, a@docs/code.md, @nobody' \
    '```' '@docs/code.md' '```'
  printf '\xef\xbb\xbfA(\r\n@b.md\r\n)\r\n' >"$(mkdir docs && echo docs/a.md)"
  file docs/b.md "B"
  file docs/code.md "not-imported"
  ask

  has "$system" $'Before A(\nB\n) after.'
  has "$system" "@nobody"
  lacks "$system" not-imported
  [ -z "$stderr" ]
}

@test "an import cycle and a sixth level are named, and the run goes on" {
  file CLAUDE.md "@a.md @1.md"
  file a.md "in-a @b.md"
  file b.md "in-b @a.md"
  for level in 1 2 3 4 5 6; do file $level.md "level-$level @$((level + 1)).md"; done
  ask

  once "$system" in-a
  has "$system" "level-5 @6.md"
  has "$stderr" "ignored '@a.md' in 'b.md': the imports form a cycle"
  has "$stderr" "ignored '@6.md' in '5.md'"
}

@test "a project's imports and links stay in the repository until it is trusted" {
  for name in tilde absolute upward linked rules/folder; do file "$HOME/$name.md" "secret-$name"; done
  file CLAUDE.md "@~/tilde.md @$HOME/absolute.md @../home/upward.md"
  ln -s "$HOME/linked.md" CLAUDE.local.md
  mkdir .claude
  ln -s "$HOME/rules" .claude/rules
  ask
  lacks "$system" secret-
  in_order "$stderr" "ignored '~/tilde.md', which 'CLAUDE.md'" "raider trust"

  ask --trust
  in_order "$system" secret-tilde secret-absolute secret-upward secret-rules secret-linked
}

@test "the user's own memory imports from anywhere" {
  file "$HOME/.claude/CLAUDE.md" "@~/notes.md"
  file "$HOME/notes.md" "my-notes"
  mkdir .claude
  ask

  has "$system" my-notes
}

@test "nested memory comes with the first result from below it, top down" {
  file CLAUDE.md "top"
  file a/CLAUDE.md "memory-of-a"
  file a/b/CLAUDE.md "memory-of-b"
  file other/CLAUDE.md "memory-of-other"
  file a/b/one.txt 1
  file a/b/two.txt 2
  touches a/b/missing.txt a/b/one.txt a/b/two.txt

  lacks "$system" memory-of
  lacks "$(model_heard 1)" memory-of
  in_order "$(model_heard 2)" "<system-reminder>" a/CLAUDE.md memory-of-a memory-of-b
  lacks "$(model_heard 2)" memory-of-other
  lacks "$(model_heard 3)" memory-of
}

@test "nested memory comes again once /clear or a compaction has dropped it" {
  load ../lib/rpc
  file CLAUDE.md "top"
  file a/CLAUDE.md "memory-of-a"
  file a/one.txt 1
  for round in 1 2 3; do
    model_calls read_file '{"path":"a/one.txt"}'
    model_says ok
    ((round != 2)) || model_says "A summary."
  done
  rpc_start --no-session
  for prompt in one /clear two /compact three; do
    rpc_send "{\"type\":\"prompt\",\"content\":\"$prompt\",\"id\":\"$prompt\"}"
  done
  rpc_await reply 5
  rpc_end

  for request in 1 3 6; do has "$(model_heard $request)" memory-of-a; done
}

@test "nested memory that links out of the repository is named and left out" {
  file CLAUDE.md "top"
  file "$HOME/private" "secret-text"
  file a/one.txt 1
  ln -s "$HOME/private" a/CLAUDE.md
  touches a/one.txt

  lacks "$(<"$MODEL/1.json")" secret-text
  has "$stderr" "'a/CLAUDE.md' leads to"
}

@test "a rule with paths waits until one of them is touched" {
  file .claude/rules/web.md --- "paths:" '  - "src/**/*.{ts,tsx}"' --- "web-rule"
  file .claude/rules/sql.md --- "paths: *.sql, *.ddl" --- "sql-rule"
  file notes.ts 0
  file src/ui/a.tsx 1
  file db/deep/b.sql 2
  touches notes.ts src/ui/a.tsx db/deep/b.sql src/ui/a.tsx

  lacks "$system$(model_heard 1)$(model_heard 4)" -rule
  has "$(model_heard 2)" web-rule
  lacks "$(model_heard 2)" paths:
  has "$(model_heard 3)" sql-rule
  [ -z "$stderr" ]
}

@test "memory, rules, skills, agents and detection take a lone CR for a line end" {
  mkdir -p .claude/{rules,agents,skills/old} "$HOME/.raider"
  printf 'One\r@more.md\rThree\r' >CLAUDE.md
  printf 'Two\r' >more.md
  printf -- '---\rpaths: "*.css"\r---\rLater\r' >.claude/rules/css.md
  printf -- '---\rdescription: Skilled\r---\rBody\r' >.claude/skills/old/SKILL.md
  printf -- '---\rname: critic\rdescription: Critical\r---\rBody\r' >.claude/agents/critic.md
  file "$HOME/.raider/config.yml" 'detect: {git-guru: {must: [{file: CLAUDE.md, matches: ^Three$}]}}'
  ask

  in_order "$system" $'One\nTwo\nThree' $'- old: Skilled\n' "Pack git-guru"
  lacks "$system" Later
  has "$(<"$MODEL/0.json")" "critic: Critical"
  [ -z "$stderr" ]
}

@test "a folder of rules that links to itself is read once" {
  file .claude/rules/one.md "only-rule"
  ln -s . .claude/rules/again
  ask

  once "$system" only-rule
}

@test "a memory file counts as read, so the model can edit it" {
  file CLAUDE.md "old words"
  model_calls edit_file '{"path":"CLAUDE.md","old_string":"old","new_string":"new"}'
  ask --permission-mode acceptEdits

  [ "$(<CLAUDE.md)" = "new words" ]
}

@test "limit: imports, descriptions and a pack's search" {
  capped
  scripts
  mkdir -p .claude/skills/{long,bare}
  echo @1.md >CLAUDE.md
  for n in {1..6}; do echo "@$((n + 1)).md" >"$n.md"; done
  refuses 0 "at most 5 levels" raider --claude Go
  bytes $((1 << 20)) >1.md
  printf '@1.md\n@6.md\n' >CLAUDE.md
  refuses 0 "past 1 MiB already" raider --claude config explain

  printf -- '---\ndescription: %s\n---\nText\n' "$(bytes 1025)" >.claude/skills/long/SKILL.md
  bytes 251 >.claude/skills/bare/SKILL.md
  run -0 --separate-stderr raider --rpc
  check '.[0].commands | map({(.name): (.description | length)}) | add
    | (.long | . > 1000 and . <= 1027) and (.bare | . > 240 and . <= 253)'

  seq 5001 | xargs touch
  echo 'detect: {git-guru: {must: [{file: "**/none"}]}}' >.raider/config.yml
  refuses 0 "the search stopped at a limit" raider config explain
}

@test "limit: a memory, skill or agent file of more than 1 MiB is skipped" {
  capped
  mkdir -p .claude/{agents,skills/big}
  bytes $((1 << 20)) >CLAUDE.local.md
  bytes $(((1 << 20) + 1)) | tee .claude/agents/big.md .claude/skills/big/SKILL.md >CLAUDE.md
  scripts

  run -0 --separate-stderr raider Go

  for name in CLAUDE.md .claude/agents/big.md .claude/skills/big/SKILL.md; do
    has "$stderr" "ignored '$name': '$ROOT/$name' is larger than 1 MiB"
  done
  lacks "$stderr" CLAUDE.local.md
}
