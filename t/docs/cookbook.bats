# Every recipe of raider-cookbook(7). interop/ssh.bats runs `spread` over real hosts.
load ../lib/common
load ../lib/agents

EXAMPLES=$REPO/share/examples

commit() { git add -A && git -c user.name=t -c user.email=t@example.org commit -qm "$1"; }

@test "commit-message shows the model the staged diff, and no tools" {
  git init -q
  echo hello >greeting
  git add greeting
  model_says "Greet"

  run -0 --separate-stderr "$EXAMPLES/commit-message"

  [ "$output" = Greet ]
  has "$(model_heard 0)" "+hello"
  check '.[0].tools == null' "$MODEL/0.json"
}

@test "review-gate tells a blocker from a remark, and both from no review" {
  git init -q
  echo 1 >code && commit one
  echo 2 >code && commit two
  model_says '{"findings":[{"file":"code","line":1,"severity":"remark","problem":"odd"}]}'
  model_says '{"findings":[{"file":"code","line":1,"severity":"blocker","problem":"wrong"}]}'

  run -0 --separate-stderr "$EXAMPLES/review-gate" HEAD~
  [ "$output" = 'code:1: remark: "odd"' ]
  run -1 "$EXAMPLES/review-gate" HEAD~
  run -2 "$EXAMPLES/review-gate" HEAD~ # the model has no more to say
  run -2 "$EXAMPLES/review-gate" no-such-branch
}

@test "the tools in shell and in Python serve a run, within the rules" {
  printf '\xef\xbb\xbfland,sum\r\nNO,1\r\nSE,2 3\r\nNO,3' >orders.csv
  model_calls word_count '{"path":"orders.csv"}'
  model_calls csv_tally '{"path":"orders.csv","column":"land"}'
  model_calls csv_tally '{"path":"orders.csv","column":"city"}'
  model_calls csv_tally '{"path":"secret.csv","column":"land"}'
  model_says ok

  RAIDER_TOOL_PATH=$EXAMPLES/tools run -0 raider --deny 'Read(secret.csv)' Go

  [ "$(model_heard 1)" = 5 ]
  [ "$(model_heard 2)" = $'2\tNO\n1\tSE' ]
  has "$(model_heard 3)" "no column 'city'"
  has "$(model_heard 4)" refused
}

@test "the wrapped engine masks addresses, and still gets its key" {
  echo "From: someone@example.org" >letter
  model_calls read_file '{"path":"letter"}'
  model_says ok

  RAIDER_EXEC_PATH=$EXAMPLES/wrapped-engine run -0 raider -k not-a-real-key Go

  has "$(model_heard 1)" "From: [address]"
  grep -q not-a-real-key "$MODEL/1.headers"
}

@test "cost-report adds up sessions and subagents, each request once" {
  for_prompt Go model_calls agent "$(spawns Sub)"
  for_prompt Sub model_says ok
  for_prompt Go model_says ok
  model_says ok
  raider -o input_price=1000 -o output_price=1000 --dangerously-skip-permissions Go
  raider -m unlisted Other

  run -0 "$EXAMPLES/cost-report"

  [ "$(cut -f2- <<<"$output" | tail -n +2 | xargs)" = "scripted 3 45 0.045 unlisted 1 15 unknown" ]
}

@test "spread gives a document for each mission, and resumes only what failed" {
  echo 1/: >hosts
  # shellcheck disable=SC2016
  printf '%s\r\n' '/one $(touch made) {#}' '' --two >missions
  for_prompt '{#}' model_says first

  run -1 --separate-stderr "$EXAMPLES/spread" hosts missions results -M 'Be brief; really'
  check 'map(.status) == ["completed", "failed"] and .[1].mission == "--two"'

  for_prompt --two model_says second
  run -0 --separate-stderr "$EXAMPLES/spread" hosts missions results
  check 'map(.response) == ["first", "second"]'
  [ ! -e made ]

  run -1 --separate-stderr "$EXAMPLES/spread" hosts missions others --no-such-option
  check 'length == 2 and all(.reason == "no_document" and (.error | contains("unknown option")))'

  echo three >>missions
  run -2 "$EXAMPLES/spread" hosts missions results
}

@test "the cookbook names every example" {
  for path in "$EXAMPLES"/* "$EXAMPLES"/tools/*; do
    [[ $path == */demo ]] || grep -qF "${path##*/}" "$REPO/man/raider-cookbook.7.md"
  done
}
