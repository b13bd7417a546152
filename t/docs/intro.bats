# The examples of raider-intro(7).
load ../lib/common
load ../lib/docs
load ../lib/terminal

@test "a key is all that the doctor wants" {
  run -0 run_example man/raider-intro.7.md "raider doctor"

  has "$output" anthropic
  lacks "$output" your-key
}

@test "a first task is answered, listed and continued" {
  model_says "It sails."
  model_says Added.

  run -0 --separate-stderr run_example man/raider-intro.7.md "What does this project do"
  [ "$output" = "It sails." ]

  run -0 --separate-stderr run_example man/raider-intro.7.md "raider --continue"
  has "${lines[0]}" "What does this project do?"
  has "$(<"$MODEL/1.json")" "It sails."
}

@test "the question looks as shown, and its answer lasts" {
  printf 'test:\n\techo ran >>runs\n' >Makefile
  for _ in 1 2; do
    model_calls bash '{"command":"make test"}'
    model_says Passed.
  done

  term_run "raider 'Run the tests'"
  shows y/s/a/n
  has "$(screen)" "$(example man/raider-intro.7.md "Allow bash?")"
  enters a
  exits 0

  raider "Run the tests"
  [ "$(xargs <runs)" = "ran ran" ]
}

@test "a sandboxed run needs no yes, and is undone and redone" {
  raider-supervise --check-bubblewrap || skip "bubblewrap cannot be used here"
  git init -q
  echo broken >code
  model_calls bash '{"command":"echo fixed >code"}'
  model_says Fixed.

  run_example man/raider-intro.7.md "Make the tests pass"
  [ "$(<code)" = fixed ]
  run_example man/raider-intro.7.md "raider undo"
  [ "$(<code)" = broken ]
  run_example man/raider-intro.7.md "raider undo"
  [ "$(<code)" = fixed ]
}

@test "the pipelines review a diff and explain a build" {
  git init -q && echo old >file && git add file && echo new >file
  printf 'all:\n\t@echo no rum; false\n' >Makefile
  model_says Fine.
  model_calls bash '{"command":"make"}'
  model_says "It has no rum."

  run -0 --separate-stderr run_example man/raider-intro.7.md "review.txt"

  has "$(model_heard 0)" +new
  [ "$(<review.txt)" = Fine. ]
  has "$(model_heard 2)" "no rum"
  [ "$output" = "It has no rum." ]
}

@test "the tool runs by hand, for the model and in its bats test" {
  mkdir -p "$HOME/.raider/tools"
  example man/raider-intro.7.md "--describe" >"$HOME/.raider/tools/todos"
  printf 'TODO\nnothing\nTODO\nTODO\n' >README.md
  model_calls todos '{"path":"README.md"}'
  model_says Three.

  run -0 --separate-stderr run_example man/raider-intro.7.md "raider tool todos"
  [ "$output" = $'3\nThree.' ]
  [ "$(model_heard 1)" = 3 ]

  example man/raider-intro.7.md "RAIDER_REPLAY=" >todos.bats
  run -0 env -i PATH="$PATH" HOME="$HOME" TMPDIR="$TMPDIR" bats todos.bats
  has "$output" "ok 1"
}

@test "the intro has a line for each program" {
  for program in "$BUILD"/bin/*; do
    has "$(<"$REPO/man/raider-intro.7.md")" "| ${program##*/}(1) |"
  done
}
