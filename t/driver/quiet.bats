# The notes on stderr, and --quiet.
load ../lib/common

@test "--quiet leaves stderr empty when all goes well" {
  model_calls write_file '{"path":"refused","content":"x"}'
  model_says Done.
  model_calls write_file '{"path":"refused","content":"x"}'
  model_says Done.

  run -0 --separate-stderr raider --quiet Go <<<data
  [ "$output" = Done. ] && [ "${stderr?}" = "" ]
  run -0 --separate-stderr raider -q --events Go <<<data
  [ "$stderr" = "" ]
}

@test "--quiet still tells why a run failed" {
  model_turn '{"raw":{"status":400,"body":"no such model"}}'

  run -1 --separate-stderr raider -q Go

  has "$stderr" "no such model"
  lacks "$stderr" session
}

@test "empty piped input is an error with '-', and is noted without" {
  model_says ok

  run -2 bash -c ': | raider Review -'
  has "$output" "standard input is empty"
  [ "$(model_requests)" = 0 ]
  run -0 --separate-stderr bash -c ': | raider Review'
  has "$stderr" "standard input is empty; going on without it"
}

@test "a tool without its run bit is named, and a README beside it is not" {
  mkdir -p "$HOME/.raider/tools"
  echo '#!/bin/sh' >"$HOME/.raider/tools/forgotten"
  echo '# Tools' >"$HOME/.raider/tools/README.md"

  run -0 --separate-stderr raider tool

  has "$stderr" "chmod +x"
  has "$stderr" forgotten
  lacks "$stderr" README
}

@test "permissions check judges each call of a piped journal by other rules" {
  model_calls bash '{"command":"make"}' bash '{"command":"rm x"}' nonesuch '{}'
  model_says Done.
  raider Go
  judged() { raider session show last --events | raider permissions check --allow 'Bash(make)' --deny 'Bash(rm:*)' "$@"; }

  run -0 --separate-stderr judged --json
  check '.[0].calls | map([.call, .decision]) == [["c1", "allow"], ["c2", "deny"], ["c3", "invalid"]]'
  run -0 --separate-stderr judged
  [[ ${lines[1]} == deny:*$'\tbash {"command":"rm x"}' ]]
}
