#!/usr/bin/env bats
load ../lib/common

@test "after kill -9 at 200 random moments each journal resumes, and no change lacks its call" {
  /usr/bin/python3 -B "$REPO/t/lib/crashes.py" 200 >reports

  run -0 jq -c 'select(.changes - .recorded != [] or .changes != .changes_after)' reports
  [ -z "$output" ]
  run -0 jq -c '.resume // empty | select(.exit != 0 or .answer != "done\n" or (.kept | not))' reports
  [ -z "$output" ]
  # The moments did fall inside the runs, and inside calls.
  check 'length == 200 and (map(.changes | length) | unique | length >= 4)' reports
  check 'map(.resume.notes // "" | select(test("outcome is unknown"))) | length >= 10' reports
}
