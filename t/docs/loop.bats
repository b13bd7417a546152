# The examples of raider(1) and of the pages on scripting, events and sessions, and the cookbook's.
load ../lib/common
load ../lib/docs
load ../lib/sessions

EXAMPLES=$REPO/share/examples

setup() {
  common_setup
  git config --global user.name Test
  git config --global user.email test@example.invalid
  PATH=$TMP/bin:$EXAMPLES:$PATH
}

# stand_in NAME WORD: a program that runs here, in $HOME, what follows that word of its arguments
stand_in() {
  executable "$TMP/bin/$1" <<EOF
#!/bin/bash
while [[ \$1 != $2 ]]; do shift || exit; done
[[ \$2 != -- ]] || shift
cd && SHELL=/bin/sh exec sh -c "\${*:2}"
EOF
}

@test "the first examples of raider(1)" {
  git init -q && echo teh >README.md && git add README.md
  model_calls edit_file '{"path":"README.md","old_string":"teh","new_string":"the"}'
  for text in Fixed. "A bug and a nit." "A bug."; do model_says "$text"; done

  run -0 --separate-stderr run_example man/raider.1.md "Keep only the bugs"

  [ "$output" = $'Fixed.\nA bug.' ]
  has "$(model_heard 2)" "+the"
  has "$(model_heard 3)" "A bug and a nit."
}

@test "the stages of raider(1)" {
  install_sample
  echo "TODO: sail" >file
  echo '{"type":"message","role":"user","content":"And now?"}' >question.jsonl
  for text in "All pass." Hello. "Go on."; do model_says "$text"; done

  run -0 --separate-stderr run_example man/raider.1.md "raider-encode --stream-yaml"

  for part in "response: " '"interrupted"' $'\nHello.\n' '"Go on."' " bash"; do
    has "$output" "$part"
  done
  [ "${lines[-1]}" = "file:1:TODO: sail" ]
  [ "$(model_heard 2)" = "And now?" ]
}

@test "a schema and attachments" {
  echo '{"required":["bugs"]}' >bugs.json
  echo "out of rum" >crash.log
  printf '\x89PNG\r\n\x1a\n0000' >screenshot.png
  model_says '{"bugs":[1,2]}'
  model_says ok

  run -0 --separate-stderr run_example man/raider-scripting.7.md "--schema bugs.json"
  [ "$output" = 2 ]
  run -0 run_example man/raider-validate.1.md "raider-validate bugs.json"
  echo '{"required":["fixes"]}' >bugs.json
  run -1 run_example man/raider-validate.1.md "raider-validate bugs.json"
  has "$output" fixes

  run -0 run_example man/raider-scripting.7.md "-f crash.log"
  has "$(model_heard 1)" "out of rum"
  has "$(model_heard 1)" image/png
}

@test "tools behind stand-ins for ssh and docker" {
  stand_in ssh build1
  stand_in docker dev
  mkdir -p "$HOME"/{src/app/on-host,app/in-container}
  for _ in 1 2; do
    model_calls list_files '{"path":"."}'
    model_says ok
  done

  run -0 run_example man/raider-scripting.7.md "--tool-runner"

  has "$(model_heard 1)" on-host
  has "$(model_heard 3)" in-container
}

@test "the calls of a stream and of a session" {
  model_calls read_file '{"path":"missing"}'
  model_says ok
  run -0 run_example man/raider-events.7.md "Fix the build"
  [ "$output" = read_file ]

  local journal=(.raider/sessions/*.jsonl)
  mv "${journal[0]}" ".raider/sessions/$SAMPLE.jsonl"
  run -0 run_example man/raider-events.7.md "(.ok | not)"
  has "$output" missing
  run -0 run_example man/raider-sessions.7.md "uniq -c"
  [ "$(xargs <<<"$output")" = "1 read_file" ]
}

@test "the cookbook's commit message and review gate" {
  git init -q && git commit -qm Start --allow-empty && git update-ref refs/remotes/origin/main HEAD
  echo hello >greeting && git add greeting
  model_says Greet
  model_says '{"findings":[{"file":"greeting","line":1,"severity":"remark","problem":"terse"}]}'

  GIT_EDITOR=true run -0 run_example man/raider-cookbook.7.md "git commit -e"
  [ "$(git log -1 --format=%s)" = Greet ]

  RAIDER_MODEL=gpt-4o-mini run -0 run_example man/raider-cookbook.7.md "review-gate origin/main"
  has "$output" terse
}

@test "the cookbook's tools, engine and cost report" {
  mkdir -p "$HOME/src/app" && cd "$HOME/src/app"
  cp -r "$EXAMPLES"/{tools,wrapped-engine} .
  echo "Mail someone@example.org today" >README.md
  printf 'land\nNO\nNO\n' >orders.csv
  model_calls word_count '{"path":"README.md"}'
  model_says ok
  model_calls read_file '{"path":"README.md"}'
  model_says ok

  run -0 run_example man/raider-cookbook.7.md "tools/word-count"
  [ "$(model_heard 1)${lines[-1]}" = $'32\tNO' ]

  run -0 run_example man/raider-cookbook.7.md "RAIDER_EXEC_PATH=wrapped-engine"
  has "$(model_heard 3)" "Mail [address] today"

  run -0 run_example man/raider-cookbook.7.md "cost-report ~"
  has "$output" $'scripted\t4\t60\tunknown'
}

@test "the cookbook's test and its script for a model" {
  cp "$EXAMPLES"/commit-message* .
  example man/raider-cookbook.7.md "bats commit-message.bats" >recipe
  run -0 env -i PATH="$PATH" TMPDIR="$TMPDIR" bash recipe
  has "$output" "ok 2"

  example man/raider-cookbook.7.md "It builds." >script
  executable "$TMP/bin/make" <<<$'#!/bin/sh\ntouch built'
  RAIDER_REPLAY=script run -0 --separate-stderr raider --allow 'Bash(make)' Go
  [ "$output" = "It builds." ]
  [ -e built ]

  example man/raider-cookbook.7.md "the last word" >twice.bats
  run -0 env -i PATH="$PATH" HOME="$HOME" TMPDIR="$TMPDIR" bats twice.bats
  has "$output" "ok 1"
}

@test "the cookbook's missions, over a stand-in for ssh" {
  stand_in ssh 'build[12]'
  mkdir -p "$HOME/src/app"
  echo Sail >missions.txt
  model_says Sailed.

  run -0 run_example man/raider-cookbook.7.md "spread hosts"

  check 'map([.mission, .response]) == [["Sail", "Sailed."]]' documents.jsonl
}

@test "the example of --check ends once the tests pass" {
  printf 'test:\n\ttest -e fixed\n' >Makefile
  model_says "Nothing is wrong."
  model_calls write_file '{"path":"fixed","content":""}'
  model_says Fixed.

  run -0 --separate-stderr run_example man/raider-scripting.7.md "Fix the failing test"

  [ "$output" = Fixed. ]
}
