# --check: a run succeeds only once the user's own command does.
load ../lib/common

@test "a failed check sends its output to the model, and a passed one ends the run" {
  model_says Finished.
  model_calls write_file '{"path":"made","content":"x"}'
  model_says "Now it is."

  # shellcheck disable=SC2016
  run -0 --separate-stderr raider --stream-json --permission-mode acceptEdits \
    --check 'test -e made || { echo "lacks $((6 * 7))"; exit 3; }' Go

  has "$(model_heard 1)" $'Exit code 3\nlacks 42'
  check 'map(select(.type == "check.ran").ok) == [false, true] and .[-1].response == "Now it is."'
}

@test "when its tries are spent, the run fails with the reason and the output" {
  for _ in 1 2 3; do model_says Finished.; done

  run -1 --separate-stderr raider --json --check 'echo still broken; false' --check-tries 2 Go

  check '.[0] | .reason == "check" and (.error | test("still broken")) and .metrics.iterations == 3'
}

@test "the check needs no rule and no offered shell, and runs in the copy of --patch" {
  git init -q && git -c user.name=T -c user.email=t@example.invalid commit -qm Start --allow-empty
  model_calls write_file '{"path":"made","content":"x\n"}'
  model_says Finished.

  run -0 --separate-stderr raider --patch --tools write_file --deny Bash --check 'test -e made' Go

  has "$output" "+++ b/made"
  [ ! -e made ]
}

@test "the check is held by the sandbox, since it may run the model's code" {
  for _ in 1 2; do model_says Finished.; done

  run -1 raider --sandbox=read-only --check 'touch made' --check-tries 1 Go

  [ ! -e made ]
}

@test "an empty check is refused, not skipped" {
  run -2 raider --check '' Go
  has "$output" "the value of --check is empty"
}
