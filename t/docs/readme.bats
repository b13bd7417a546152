# The examples of the README and the manual, taken from the pages themselves.
load ../lib/common
load ../lib/docs
load ../lib/mcp

commit_all() {
  git init -q
  git add .
  git -c user.name=Test -c user.email=test@example.invalid commit -qm Start
}

@test "the README's pipelines review, patch and stream" {
  echo teh >word
  echo one >other
  commit_all
  echo two >other
  model_says "A review."
  model_says "The bugs."
  model_calls read_file '{"path":"word"}' edit_file '{"path":"word","old_string":"teh","new_string":"the"}'
  model_says Fixed.
  model_says Because.

  run -0 --separate-stderr run_example README.md "git apply"

  [ "${lines[0]}" = "The bugs." ]
  [ "${lines[-1]}" = run.finished ]
  [ "$(<word)" = the ]
}

loads_cleanly() {
  mkdir -p "$HOME/.raider"
  cat >"$HOME/.raider/config.yml"
  [ -s "$HOME/.raider/config.yml" ]
  run -0 --separate-stderr raider config explain
  [ -z "$stderr" ]
}

@test "the config examples load without a warning" {
  example man/raider-config.5.md packs | loads_cleanly
  example man/raider-context.7.md detect: | loads_cleanly
  example man/raider-hooks.7.md hooks: | loads_cleanly
  example man/raider-permissions.7.md default_mode | loads_cleanly
  example man/raider-mcp.1.md TRACKER_TOKEN | loads_cleanly
}

@test "the agent, rule and skill examples reach the model" {
  mkdir -p .claude/{agents,rules,skills/review}
  example man/raider-agents.7.md "You review" >.claude/agents/critic.md
  example man/raider-context.7.md theme.ts >.claude/rules/colours.md
  example man/raider-skills.7.md "git diff" >.claude/skills/review/SKILL.md
  echo old >page.css
  commit_all
  echo new >page.css
  model_calls read_file '{"path":"page.css"}'
  model_says ok

  run -0 raider --trust /review HEAD

  has "$(<"$MODEL/0.json")" "critic: Reviews a change"
  has "$(model_heard 0)" "+new"
  has "$(model_heard 1)" theme.ts
}

@test "the tool examples count lines and ask a question" {
  example man/raider-tools.7.md '"name":"line_count"' | executable "$HOME/.raider/tools/line_count"
  seq 3 >README.md

  run -0 run_example man/raider-tools.7.md "raider tool line_count"
  [ "${lines[-1]}" = 3 ]

  run -0 run_example man/raider-tools.7.md "which host" <<<$'{}\n{"answer":"north"}'
  check '.[1].content == "north"'
}

@test "the examples of --rpc and the sandbox run" {
  model_says Hi.
  model_calls bash '{"command":"touch inside"}'
  model_says Done.

  run -0 --separate-stderr run_example man/raider-rpc.7.md "Say hi"
  [ "$output" = Hi. ]

  raider-supervise --sandbox -- true || skip "this kernel has no sandbox"
  run -0 run_example man/raider-sandbox.7.md "Make the tests pass"
  [ -e inside ]
}

@test "raider-mcp's example lists a server's tools" {
  echo "{\"mcpServers\":{\"notes\":$(stdio_entry)}}" >.mcp.json

  run -0 --separate-stderr run_example man/raider-mcp.1.md '"type":"list"'

  has "$output" mcp__notes__echo
}

@test "no example of the docs is left out" {
  run -0 python3 "$REPO/t/lib/unused_examples.py" "$REPO"

  # CI itself runs that one.
  [[ $output == "README.md: make run "* && ${#lines[@]} == 1 ]]
}

@test "the README links to every page, and every page that is named exists" {
  local page
  for page in "$REPO"/man/*.md; do has "$(<"$REPO/README.md")" "(man/${page##*/})"; done
  while read -r page; do
    [ -e "$REPO/man/$page.md" ]
  done < <(grep -ohE 'raider[a-z-]*\([0-9]\)' "$REPO"/man/*.md | sort -u | tr '(' . | tr -d ')')
}
