# Tests a script that calls raider, with no key and no network: RAIDER_REPLAY scripts the model.
setup() {
  cd "$BATS_TEST_TMPDIR" || return
  git init -q
  echo '{"type":"message","role":"assistant","content":"Greet the world"}' >model.jsonl
  export HOME=$PWD RAIDER_REPLAY=$PWD/model.jsonl
}

@test "prints the model's message and nothing else" {
  echo hello >greeting
  git add greeting

  [ "$("$BATS_TEST_DIRNAME/commit-message")" = "Greet the world" ]
}

@test "fails when nothing is staged" {
  run "$BATS_TEST_DIRNAME/commit-message"

  [ "$status" = 1 ]
}
