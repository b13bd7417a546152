# kill -9 of each program, behind each way in. journal/crash.bats kills them all at once.
load ../lib/common

# none FILTER: no run fits it
none() {
  run -0 jq -c "select($1)" reports
  [ -z "$output" ]
}

@test "a program that is killed at a random moment is named, and nothing is lost or left" {
  /usr/bin/python3 -B "$REPO/t/lib/stage_kills.py" 100 >reports

  none '.processes != [] or .files != [] or .content == "torn"'
  none '.content == "new" and (.journal | map(select(. == "tool.call")) | length < 2)'
  none '.victim == "raider-tool" and .status != 0'
  none '(.victim | IN("top", "raider-tool") | not)
    and (.status != 1 or (.victim as $name | .said | contains("\($name) was killed by SIGKILL") | not))'
  none '(.victim | IN("raider-engine", "raider-supervise", "raider-encode"))
    and .journal != [] and .journal[-1] != "run.finished"'
  # The moments did fall on both sides of the write.
  check 'length == 100 and (map(.content) | unique == ["new", "old"])' reports
}

@test "a journal that dies in the middle of a line is named, and the document still comes" {
  executable "$TMP/swapped/raider-journal" <<'SH'
#!/bin/sh
read -r started
printf '%s\n{"type":"mess' "$started"
kill -KILL $$
SH
  model_says unused

  RAIDER_EXEC_PATH=$TMP/swapped run -1 --separate-stderr raider --json Go

  check '.[0].error == "raider-journal was killed by SIGKILL"'
}
