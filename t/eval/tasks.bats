# The tasks of `make eval` are sound: each can be solved, and none is solved already.
load ../lib/common

TASKS=$REPO/t/eval/tasks

# fresh_copy TASK: goes into a copy of its project, committed as an agent finds it.
fresh_copy() {
  cp -r "$TASKS/$1/project" "$ROOT/$1"
  cd "$ROOT/$1" || return
  git init -q
  git add -A
  git -c user.name=Test -c user.email=test@example.invalid commit -qm Start
}

@test "each check fails on the untouched project, even given the prompt as the answer, and passes after the solution" {
  for task in "$TASKS"/*/; do
    echo "$task"
    fresh_copy "$(basename "$task")"
    run ! "$task/check" <"$task/prompt"
    "$task/solution" >"$TMP/answer"
    "$task/check" <"$TMP/answer"
  done
}

@test "there are at least 16 tasks, and a quarter of them is held out" {
  local all=("$TASKS"/*/prompt) held=("$TASKS"/*/held-out)
  ((${#all[@]} >= 16 && ${#held[@]} * 4 >= ${#all[@]}))
}

@test "a check refuses a near miss" {
  fresh_copy crlf-setting
  sed -i 's/=30/=90/; s/\r$//' settings.ini
  run ! "$TASKS/crlf-setting/check"
  fresh_copy fix-python-test
  sed -i 's/35/25/' test_cart.py
  run ! "$TASKS/fix-python-test/check"
  fresh_copy failing-test-name
  run ! "$TASKS/failing-test-name/check" <<<'The "squeeze" command passed, but "length" failed.'
}
