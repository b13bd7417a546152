# The built-in slash commands that report, start over or export. The tests of the others stand
# beside those of their features.
load ../lib/common
load ../lib/context
load ../lib/hooks

# say LINE...: sends the lines to one `raider --rpc`, which takes them in turn.
say() {
  run -0 --separate-stderr raider --rpc < <(jq -nc '$ARGS.positional[] | {type: "prompt", content: .}' --args "$@")
}

# Gives the text of each reply in $output.
replies() { jq -r 'select(.type == "reply") | .text // empty' <<<"$output"; }

@test "/new and /reset each start the conversation over" {
  model_says "First answer."
  model_says "Second answer."
  model_says "Third answer."

  say One /new Two /reset Three

  check 'map(select(.type == "history.cleared")) | length == 2'
  check 'map(.messages | map(.role)) == [["system", "user"], ["system", "user"]]' "$MODEL"/[12].json
}

@test "/stats counts the requests as /cost does, and /metrics the runs" {
  model_calls list_files '{}'
  model_says ok

  say Look /stats /cost /metrics

  mapfile -t lines < <(replies)
  has "${lines[0]}" ": 2 requests, "
  [ "${lines[0]}" = "${lines[1]}" ]
  has "${lines[2]}" "1 run, 2 requests, 1 tool call, "
}

@test "/config names each setting with its source, and hides a key" {
  file "$HOME/.raider/config.yml" 'temperature: 0.25' 'api_key: sk-not-to-be-shown'

  run -0 raider /config

  grep -E 'temperature = 0.25 .* from home$' <<<"$output"
  has "$output" "api_key = (set)"
  lacks "$output" sk-not-to-be-shown
  [ "$(model_requests)" = 0 ]
}

@test "/memory lists the instruction files" {
  file AGENTS.md 'Be brief.'

  run -0 raider /memory

  has "$output" AGENTS.md
}

@test "/skills lists a skill only once it is there" {
  run -0 raider /skills
  lacks "$output" deploy
  file .raider/skills/deploy/SKILL.md --- 'description: Ships it' --- 'Run the script.'

  run -0 raider /skills

  has "$output" deploy
}

@test "/hooks lists each hook with its event and matcher, and runs none" {
  run -0 raider /hooks
  [ "$output" = none ]
  hook PreToolUse 'touch ran' '{}' Bash

  run -0 raider /hooks

  has "$output" "PreToolUse Bash: touch ran ("
  [ ! -e ran ]
}

@test "/packs shows what /pack has switched" {
  say /packs '/pack on teacher' /packs

  in_order "$(replies)" "off teacher (" "teacher is on." "on  teacher (persona, bundled): on by /pack"
}

@test "/prompt asks the model for help with the instructions file, and passes wishes on" {
  model_says "What kind of work is it?"

  say '/prompt keep it short'

  in_order "$(model_heard 0)" "Help me write " ".md, the standing instructions" "keep it short"
  check 'map(select(.type == "run.finished").response) == ["What kind of work is it?"]'
}

@test "/skill and /skill-claude write the guide, by default or where they are told" {
  say /skill '/skill docs/guide.md' /skill-claude

  in_order "$(replies)" RAIDER-SKILL.md docs/guide.md .claude/skills/raider/SKILL.md
  has "$(<RAIDER-SKILL.md)" "## Tools"
  cmp RAIDER-SKILL.md docs/guide.md
  in_order "$(<.claude/skills/raider/SKILL.md)" --- "name: raider" --- "## Tools"
}

@test "/skill does not replace a file that someone wrote" {
  file RAIDER-SKILL.md 'My own notes.'

  run -1 raider --rpc <<<'{"type":"prompt","content":"/skill"}'

  check 'any(.type == "reply" and (.error | startswith("not replacing")))'
  [ "$(<RAIDER-SKILL.md)" = "My own notes." ]
}
