# Finding, sharing and pruning sessions.
load ../lib/common
load ../lib/sessions

OLD=20260101-000000-aaaa NEW=20260102-000000-bbbb AGENT=20260103-000000-cccc

# session ID FIELDS PROMPT...: a journal with an answered run for each prompt
session() {
  local run=0 prompt
  {
    echo "{\"type\":\"session.created\"$2}"
    for prompt in "${@:3}"; do
      says "r$((++run))" user "$prompt"
      says "r$run" assistant "Answer $run"
      echo "{\"type\":\"run.finished\",\"run\":\"r$run\",\"status\":\"completed\"}"
    done
  } | journal "$1"
}

@test "'last' names the newest session that is no subagent's" {
  session $OLD '' old
  session $NEW '' new
  session $AGENT ",\"parent\":\"$NEW\"" child
  model_says Again.

  run -0 raider session show last --json
  check ".[0].id == \"$NEW\""
  run -0 --separate-stderr raider --json --session last More
  check ".[0].session.id == \"$NEW\""
}

@test "a list tells conversations from one-shot runs, and --brief tells the same from the ends" {
  session $OLD '' first "$(printf '%040000d' 0)" third
  session $NEW '' once
  session $AGENT ',"interactive":true' typed

  run -0 raider session list --json
  check '.[0].sessions | map([.conversation, .runs, .prompt]) == [[true, 1, "typed"], [false, 1, "once"], [true, 3, "first"]]'
  [ "$(raider session list --brief --json | jq -c .)" = "$(jq -c 'del(.sessions[].damaged)' <<<"$output")" ]
}

@test "search finds messages and arguments in any letter case, but not JSON's own words" {
  session $OLD '' 'Fix the \"Parser\" \u001b[31mnow'
  session $NEW '' other
  echo '{"type":"tool.call","run":"r1","call":"c1","name":"bash","arguments":{"command":"make deploy"}}' >>.raider/sessions/$NEW.jsonl

  run -0 raider session search 'the "parser"'
  [[ $output == $OLD*'| Fix the "Parser" now' ]]
  run -0 raider session search DEPLOY --json
  check ".[0].sessions | map([.id, .match]) == [[\"$NEW\", \"make deploy\"]]"
  run -1 raider session search command
  [ "$output" = "" ]
}

@test "a transcript in Markdown fences a result so that it cannot break out" {
  session $OLD '' Hello
  # shellcheck disable=SC2016
  printf '%s\n' '{"type":"tool.result","run":"r1","call":"c1","status":"failed","content":"```\n# Title\u001b[2J"}' >>.raider/sessions/$OLD.jsonl

  run -0 raider session show last --markdown

  has "$output" $'## User\n\nHello\n\n## Assistant\n\nAnswer 1'
  has "$output" $'**Result** (failed)\n\n````\n```\n# Title\n````'
}

@test "a fork before a run has only what came earlier" {
  session $OLD '' one two three

  run -0 raider session fork aaaa --before r3
  run -0 raider session show "${output%% *}"
  has "$output" "Answer 2"
  lacks "$output" three
  run -2 raider session fork aaaa --before r9
  has "$output" "no run 'r9'"
}

@test "prune removes old sessions, but no open one and no agent of one that stays" {
  local open=20250101-000000-dddd
  session $OLD '' old
  session $open '' open
  session $NEW '' new
  session $AGENT ",\"parent\":\"$NEW\"" child
  touch -d '31 days ago' .raider/sessions/{$OLD,$open,$AGENT}.jsonl
  touch -d '29 days ago' .raider/sessions/$NEW.jsonl
  exec 8>.raider/sessions/$open.lock
  flock 8

  run -0 --separate-stderr raider session prune --dry-run --json
  check ".[0] | .removed == false and (.sessions | map(.id)) == [\"$OLD\"]"
  [ -e .raider/sessions/$OLD.jsonl ]
  run -0 raider session prune
  has "$output" "kept the session '$open'"
  [ "$(raider session list | cut -c17-20 | xargs)" = "cccc bbbb dddd" ]
  raider session prune --older-than 1
  [ "$(raider session list | cut -c17-20)" = dddd ]
}

@test "an option of one command is refused by the others, and by a run" {
  run -2 raider session list --markdown
  has "$output" "--markdown does not go with 'session list'"
  run -2 raider --older-than 3 Go
  has "$output" "a run has no --older-than"
}
