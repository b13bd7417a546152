# The system prompt, the instructions file and the exports.
load ../lib/common
load ../lib/context

@test "the default prompt is the persona, the directory, the tools and the terse pack" {
  ask --tools read_file,bash

  in_order "$system" "You are raider" "Working directory: $ROOT" "Tools: read_file, bash" "Be terse"
  [ -z "$stderr" ]
}

@test "the prompt stays under 1 KB, and the first request with four tools under 4 KB" {
  ask --tools read_file,write_file,edit_file,bash

  (($(wc -c <<<"${system/"$ROOT"/}") <= 1000))
  (($(wc -c <"$MODEL/0.json") - ${#ROOT} < 4000))
}

@test "the prompt has the same bytes in every run; the time goes with the first message" {
  file .raider/skills/one/SKILL.md "First skill."
  ask
  first=$system
  TZ=JST-9 USER=ada ask

  [ "$system" = "$first" ]
  in_order "$sent" "[situation]" "JST (+0900)" "user ada" "hi"
}

@test "the instructions file follows the persona, from either place" {
  file .raider.md "Legacy words."
  ask
  in_order "$system" "You are raider" ".raider.md" "Legacy words."

  file .raider/instructions.md "Current words."
  ask
  has "$system" "Current words."
  lacks "$system" "Legacy words."
  has "$stderr" ".raider.md"
}

@test "-r decides where the instructions are read" {
  file other/.raider.md "Over there."
  file .raider.md "Right here."
  ask -r other

  has "$system" "Over there."
  lacks "$system" "Right here."
}

@test "-M replaces the persona and the instructions, and nothing else" {
  file .raider.md "Own instructions."
  file CLAUDE.md "Remembered."
  file .raider/skills/one/SKILL.md "First skill."
  ask --claude -M "Only translate."

  in_order "$system" "Only translate." "Remembered." "- one: First skill." "Tools:" "Be terse"
  lacks "$system" "You are raider"
  lacks "$system" "Own instructions."
}

@test "--bare reads nothing of the project, but --pack still works" {
  file .raider.md "Own instructions."
  file .raider.yml "packs: [teacher]" "claude: true"
  file CLAUDE.md "Remembered."
  file .raider/skills/one/SKILL.md "First skill."
  file cpanfile
  ask --bare
  [[ $system == "You are raider"*"Tools: "* ]]
  for absent in "Own instructions." "Remembered." "First skill." "Pack "; do
    lacks "$system" "$absent"
  done
  lacks "$tools" " skill "

  ask --bare --pack polite
  has "$system" "Pack polite"
}

@test "beside a CLAUDE.md, AGENTS.md is read with --openai or --codex, and from then on" {
  file CLAUDE.md "For Claude."
  file AGENTS.md "For all agents."
  ask
  lacks "$system" "For all agents."

  ask --openai
  has "$system" "For all agents."
  ask
  has "$system" "For all agents."

  rm .raider.yml
  ask --codex
  has "$system" "For all agents."
}

@test "a BOM, CRLF or a missing last newline changes nothing, and a blank file adds nothing" {
  ask
  without=$system
  printf '\xef\xbb\xbf \r\n' >.raider.md
  ask
  [ "$system" = "$without" ]

  file .raider.md "One." "Two."
  ask
  clean=$system
  printf '\xef\xbb\xbfOne.\r\nTwo.' >.raider.md
  ask
  [ "$system" = "$clean" ]
  [ -z "$stderr" ]
}

@test "instructions that are too large, no text or no file are named, and the run goes on" {
  capped
  head -c 1100000 /dev/zero | tr '\0' x >.raider.md
  ask
  in_order "$stderr" "ignored '.raider.md'" "larger than 1 MiB"

  iconv -t UTF-16 <<<"Wide." >.raider.md
  ask
  has "$stderr" "not UTF-8 text"

  rm .raider.md
  mkfifo .raider.md
  ask
  has "$stderr" "not a regular file"
}

@test "an instructions file that links out of the project needs trust" {
  file "$HOME/notes" "Private notes."
  ln -s "$HOME/notes" .raider.md
  ask
  lacks "$system" "Private notes."
  in_order "$stderr" "ignored '~/notes', which '.raider.md'" "raider trust"

  ask --trust
  has "$system" "Private notes."
}

@test "config explain names the instructions in use and the ignored file" {
  file .raider.md "Legacy."
  file .raider/instructions.md "Current."
  run -0 --separate-stderr raider config explain

  in_order "$output" "then .raider/instructions.md" "ignored: .raider.md"
}

@test "/init asks for the file that this project reads" {
  PROMPT=/init ask
  has "$sent" "Write .raider.md"

  file .raider/instructions.md "Current."
  PROMPT=/init ask
  has "$sent" "Write .raider/instructions.md"

  rm -r .raider
  mkdir .claude
  PROMPT=/init ask
  has "$sent" "Write CLAUDE.md"
}

@test "--customize-prompt opens with the prompt builder" {
  model_says "What kind of work?"
  run -0 raider --no-session --customize-prompt

  has "$(model_heard 0)" "Help me write .raider.md"
}

@test "--export-skill writes the set-up and the tools as a table, and no secret" {
  mkdir other
  run -0 raider -r other -e openai -m small -k sk-export-secret --pack teacher --export-skill

  guide=$(<other/RAIDER-SKILL.md)
  in_order "$guide" "# Using raider" "Engine: openai" "Model: small" "Packs: teacher"
  has "$guide" '| `read_file(path, ['
  lacks "$guide" sk-export-secret
  lacks "$guide" perl_eval

  run -0 raider --export-skill docs/guide.md
  [ -s docs/guide.md ]
}

@test "--export-claude-skill writes the same as a skill that loads" {
  run -0 raider --export-claude-skill

  [[ $(<.claude/skills/raider/SKILL.md) == $'---\nname: raider\n'*"# Using raider"* ]]
  ask
  has "$system" "- raider: Hand a coding task to raider"
  [ -z "$stderr" ]
}

@test "an export never writes through a symlink of the repository" {
  file "$HOME/precious" "Keep me."
  mkdir "$HOME/elsewhere"
  ln -s "$HOME/precious" RAIDER-SKILL.md
  ln -s "$HOME/elsewhere" .claude
  ln -s "$HOME/elsewhere" docs

  for flag in --export-skill --export-claude-skill --export-skill=docs/guide.md; do
    run -1 raider --trust "$flag"
    has "$output" "is a symbolic link"
  done
  [ "$(<"$HOME/precious")" = "Keep me." ]
  [ -z "$(ls -A "$HOME/elsewhere")" ]
}
