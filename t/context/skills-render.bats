# What a skill turns into: placeholders, shell lines, attached files, and the rights it brings.
load ../lib/common
load ../lib/context
load ../lib/limits
load ../lib/config

# own LINE...: the user's command /x, which may run anything
own() { file "$HOME/.raider/commands/x.md" --- "allowed-tools: Bash" --- "$@"; }

@test "placeholders are filled in one pass, from arguments split as by a shell" {
  file .raider/commands/x.md --- "arguments: [who, what, why, when]" --- \
    '<$ARGUMENTS> <$0> <$ARGUMENTS[1]> <$who> <$why> <$when> <$7> <\$0> <$HOME>' \
    '${CLAUDE_SKILL_DIR} ${CLAUDE_PROJECT_DIR}'
  PROMPT='/x "a b" c $0' ask

  has "$sent" '<"a b" c $0> <a b> <c> <a b> <$0> <> <$7> <$0> <$HOME>'
  has "$sent" "$ROOT/.raider/commands $ROOT"
  lacks "$sent" ARGUMENTS:
}

@test "a skill learns the session's id" {
  own 'Session ${CLAUDE_SESSION_ID}.'
  model_says ok
  run -0 --separate-stderr raider --json /x

  has "$(model_heard 0)" "Session $(jq -r .session.id <<<"$output")."
}

@test "shell lines become their output, which is not read again" {
  file data '!`touch again` $0 @data'
  own 'A !`cat data` B' '```!' 'echo one' 'echo two >&2' '```' 'C !`grep -c none data` D !`true`.' \
    'Wow!`touch glued`'
  PROMPT="/x arg" ask

  has "$sent" $'A !`touch again` $0 @data B\none\ntwo\nC 0 D .'
  lacks "$sent" "<system-reminder>"
  [ ! -e again ]
  [ ! -e glued ]
}

@test "a shell line that fails ends the run before any request" {
  own '!`echo broke; exit 3`'
  model_says unused
  run -1 raider /x

  in_order "$output" "cannot load 'x'" "Exit code 3" broke
  [ "$(model_requests)" = 0 ]
}

@test "if one shell line is not allowed, none runs" {
  file "$HOME/.raider/commands/x.md" --- "allowed-tools: Bash(touch first), Read" --- \
    '!`touch first` !`touch second`'
  model_says unused
  run -1 raider /x

  has "$output" "'touch second' is not allowed"
  [ ! -e first ]
}

@test "a deny rule beats allowed-tools" {
  own '!`touch made`'
  model_says unused
  run -1 raider --deny 'Bash(touch:*)' /x

  [ ! -e made ]
}

@test "arguments never make a shell line" {
  own 'Look at $ARGUMENTS' '!$0'
  PROMPT=$'/x "`touch a`" !`touch b`\n```!\ntouch c\n```' ask

  has "$sent" '!`touch b`'
  [ -z "$(ls)" ]
}

@test "in a shell line an argument is data, whatever quotes are open" {
  own '!`printf "[%s]" $0 "<$0>" '\''<$0>'\''`'
  value='; touch a $(touch b) `touch c` " * '"' \\"
  model_calls skill "$(jq -cn --arg v "$value" '{skill: "x", args: ($v | @sh)}')"
  ask

  has "$sent" "[$value][<$value>][<$value>]"
  [ -z "$(ls)" ]
}

@test "an argument that would be the command, or cannot be quoted, is refused" {
  model_says unused
  own '!`true; $ARGUMENTS`'
  run -1 raider "/x touch a"
  has "$output" "would be run as a command"

  own '!`echo "$(echo $0)"`'
  run -1 raider "/x ');touch b;('"
  has "$output" "cannot be quoted safely"
  [ -z "$(ls)" ]
}

@test "a project's shell lines and allowed-tools wait for trust, in every mode" {
  file .claude/commands/x.md --- "allowed-tools: Bash(touch:*)" --- 'State: !`touch by-line`'
  PROMPT=/x ask --dangerously-skip-permissions
  has "$sent" "shell line not run"
  in_order "$stderr" ".claude/commands/x.md" "raider trust"

  model_calls bash '{"command":"touch by-model"}'
  PROMPT=/x ask
  [ -z "$(ls)" ]

  raider trust
  model_calls bash '{"command":"touch by-model"}'
  PROMPT=/x ask
  [ -e by-line ]
  [ -e by-model ]
}

@test "a changed shell line or allowed-tools needs trust again" {
  file .claude/commands/x.md --- "allowed-tools: Bash(touch:*)" --- '!`touch old`'
  raider trust
  file .claude/commands/x.md --- "allowed-tools: Bash(touch:*)" --- '!`touch new`'
  PROMPT=/x ask
  [ ! -e new ]

  file .claude/commands/x.md --- "allowed-tools: Bash" --- '!`touch old`'
  PROMPT=/x ask
  [ ! -e old ]

  file .claude/commands/x.md --- "allowed-tools: Bash(touch:*)" "arguments: a" --- '!`touch old`'
  PROMPT=/x ask
  [ ! -e old ]

  file .claude/commands/x.md --- "allowed-tools: Bash(touch:*)" --- 'New prose. !`touch old`'
  PROMPT=/x ask
  [ -e old ]
}

@test "allowed-tools also hold once the model loads the skill" {
  own "Go."
  model_calls bash '{"command":"touch before"}'
  model_calls skill '{"skill":"x"}'
  model_calls bash '{"command":"touch after"}'
  ask

  [ "$(ls)" = after ]
}

@test "disableSkillShellExecution puts a notice in place of each shell line" {
  own '!`touch made`'
  file .claude/settings.json '{"disableSkillShellExecution":true}'
  PROMPT=/x ask

  has "$sent" "[shell line not run: disableSkillShellExecution is set]"
  [ ! -e made ]
}

@test "/name attaches the files and folders that it mentions, if they may be read" {
  file "my notes.txt" "notes-text"
  file docs/page.md 1
  file .env "denied-text"
  file "$HOME/private" "outside-text"
  file .raider/commands/x.md "See @docs @.env @$HOME/private @nobody"
  PROMPT='/x @"my notes.txt"' ask --deny 'Read(./.env)'

  in_order "$sent" "<system-reminder>" list_files page.md read_file notes-text
  lacks "$sent" denied-text
  lacks "$sent" outside-text
}

@test "limit: placeholders in a shell line" {
  capped
  local folder=$HOME/.raider/commands
  put "$folder/full.md" "!\`echo$(times 256 " \$0")\`"
  put "$folder/over.md" "!\`echo$(times 257 " \$0")\`"
  scripts

  run -0 raider --allow Bash "/full a"
  refuses 1 "more than 256 placeholders" raider --allow Bash "/over a"
}

@test "a skill's shell line that outlasts its time fails the skill" {
  mkdir -p .raider/commands
  echo 'Slow: !`sleep 300`' >.raider/commands/slow.md
  executable "$TMP/bash" <<EOF
#!/bin/bash
# The built-in tool, with a shorter patience.
[ "\$1" = --describe ] && exec "$BUILD/libexec/raider/raider-tool-bash" --describe
exec "$BUILD/libexec/raider/raider-tool-bash" < <(head -n 1 | jq -c '.timeout = 1')
EOF
  model_says ok

  run -1 --separate-stderr raider --json --trust --tool "$TMP/bash" --allow Bash /slow

  check '.[0] | .reason == "run_setup" and (.error | test("Stopped at the timeout"))'
}

@test "piped input follows a skill's text, and is none of its arguments" {
  mkdir -p .raider/commands
  echo 'Review [$ARGUMENTS]' >.raider/commands/review.md
  model_says ok

  run -0 raider /review main <<<"the diff"

  has "$(model_heard 0)" $'Review [main]\n\n<stdin>\nthe diff\n</stdin>'
}
