#!/usr/bin/env bats
# The Perl tools, with the real perl and a stand-in for cpanm.
load ../lib/common
load ../lib/tools

setup() {
  common_setup
  PATH=$TMP/bin:$PATH
  executable "$TMP/bin/cpanm" <<'END'
#!/bin/bash
echo "$*" >>"$TMPDIR/cpanm-calls"
[[ ${*: -1} == Greeter* ]] || { echo "! Couldn't find module" >&2 && exit 1; }
mkdir -p "$2/lib/perl5"
echo 'package Greeter; sub hi { "hello" } 1' >"$2/lib/perl5/Greeter.pm"
printf 'Successfully installed %s\n' Some-Dependency-0.1 'Greeter-1.20 (upgraded from 1.0)'
END
}

evaluate() { tool perl_eval "{\"code\":$(printf %s "$1" | jq -Rs .)${2:+,$2}}"; }

@test "perl_eval gives both streams, the exit code and the last line" {
  # shellcheck disable=SC2016
  run -0 evaluate 'print "one\n", uc <STDIN>, "\n"; warn "$ENV{RAIDER_STATE_DIR}careful\n"; exit 3' '"stdin":"two"'

  check '.[0] == {stdout: "one\nTWO\n", stderr: "careful\n", exit_code: 3, return_value: "TWO"}'
}

@test "perl_eval ends the code and its children at the timeout" {
  # shellcheck disable=SC2016
  run -0 evaluate '$| = 1; $child = fork; print $child if $child; sleep 100' '"timeout":1'

  check '.[0] | .error == "timeout" and .exit_code == -1'
  is_gone "$(jq -r .stdout <<<"$output")"
}

@test "a flood of output still gives a JSON result" {
  capped
  run -0 evaluate 'print "x" x 65536 while 1'

  check '.[0] | .error == "too much output" and (.stdout | length < 16000)'
}

@test "perl_eval installs nothing, and says what would" {
  run -0 evaluate 'use Greeter'

  check '.[0] | .exit_code != 0 and .return_value == null and (.hint | test("perl_cpanm"))'
  [ ! -e "$TMPDIR/cpanm-calls" ]
  [ ! -e .raider ]
}

@test "perl_check compiles without running" {
  run -0 tool perl_check '{"code":"mkdir q(ran);"}'
  check '.[0] == {valid: true, syntax_error: null}'
  [ ! -e ran ]

  run -0 tool perl_check '{"code":"if ("}'
  check '.[0] | .valid == false and (.syntax_error | test("syntax error"))'
}

@test "what perl_cpanm installs is noted once, kept out of git and found by perl_eval" {
  tool perl_cpanm '{"module":"Greeter"}'
  run -0 tool perl_cpanm '{"module":"Greeter@1.20","options":{"test":false,"force":true,"from":"file:///mirror"}}'

  check ".[0] | .installed and .version == \"1.20\" and .target == \"$ROOT/.raider/lib\""
  same "$(tail -1 "$TMPDIR/cpanm-calls")" "--local-lib $ROOT/.raider/lib --notest --force --from file:///mirror Greeter@1.20"
  holds .raider/lib/cpanfile "requires 'Greeter';\n"
  grep -Eqx '5\.[0-9]+\.[0-9]+' .raider/lib/perl-version
  grep -qx lib/ .raider/.gitignore
  run -0 evaluate 'use Greeter; print Greeter::hi'
  check '.[0].return_value == "hello"'
}

@test "preferred_lib_target moves the library" {
  export RAIDER_CONTEXT='{"settings":{"preferred_lib_target":"local"}}'
  tool perl_cpanm '{"module":"Greeter"}'

  run -0 evaluate 'use Greeter; print Greeter::hi'

  check '.[0].return_value == "hello"'
  [ -e local/cpanfile ]
}

@test "a failed installation is no requirement" {
  run -0 tool perl_cpanm '{"module":"No::Such"}'

  check '.[0] | .installed == false and (.stderr | test("find module"))'
  [ ! -e .raider/lib/cpanfile ]
}

@test "perl_cpanm refuses a target outside the project, and a module that is no name" {
  local target module
  ln -s "$TMP" out
  for target in "$TMP/lib" a/../b out/lib; do
    run -1 tool perl_cpanm "{\"module\":\"Greeter\",\"options\":{\"target\":\"$target\"}}"
    has "$output" "the target must lie in"
  done
  for module in --sudo "A';x'" ""; do
    run -1 tool perl_cpanm "{\"module\":\"$module\"}"
    has "$output" "is no module"
  done
  [ ! -e "$TMPDIR/cpanm-calls" ]
}

@test "without perl the call fails and names it" {
  PATH=$TMP/bin run -1 tool perl_check '{"code":"1"}'

  has "$output" "'perl'"
}
