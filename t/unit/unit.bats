load ../lib/common

@test "the unit tests pass" {
  local program
  for program in "$BUILD"/t/unit-*; do "$program"; done
}
