# A tool that is started ahead of its next call.
load ../lib/common
load ../lib/tools

teardown() { end_supervise; }

AHEAD='"standby":true'

# Makes a first call, and sets $waiting to the process that then stands by.
stand_by() {
  supervise
  call bash '{"command":"true"}' "$AHEAD"
  eventually grep -q '"type":"standby"' "$OUT"
  waiting=$(jq 'select(.type == "standby").pid' "$OUT")
}

@test "the tool that stands by takes the next call, in the root as it is by then" {
  stand_by
  mv "$ROOT" "$TMP/old"
  mkdir "$ROOT"
  echo new >"$ROOT/file"

  call bash '{"command":"echo $PPID; cat file /proc/$PPID/cwd/file"}' "$AHEAD"

  same "$content" "$waiting"$'\nnew\nnew'
}

@test "it gets the rights of the call that it takes, not those of the one before" {
  echo text >"$TMP/outside"
  supervise
  call read_file "{\"path\":\"$TMP/outside\"}" "$AHEAD,\"context\":{\"approved\":[\"$TMP/outside\"]}"
  same "$result" succeeded
  eventually grep -q '"type":"standby"' "$OUT"

  call read_file "{\"path\":\"$TMP/outside\"}" "$AHEAD"

  same "$result" failed
  has "$content" "it is outside"
}

@test "a call with other variables or in the sandbox gets a new process" {
  stand_by

  call bash '{"command":"echo $PPID"}' "$AHEAD"',"sandbox":{"optional":true}'
  [[ $result == succeeded && $content != "$waiting" ]]

  call bash '{"command":"echo $A"}' "$AHEAD"',"env":{"A":"b"}'
  same "$content" b
}

@test "one that is killed is not missed, and none outlives the supervisor" {
  stand_by
  kill -KILL "$waiting"
  eventually test ! -e "/proc/$waiting"

  call bash '{"command":"echo fine"}' "$AHEAD"
  same "$content" fine

  eventually check 'map(select(.type == "standby")) | length == 2' "$OUT"
  close_input
  eventually is_gone "$(jq -s 'map(select(.type == "standby"))[1].pid' "$OUT")"
}

@test "a script that wraps such a tool is not started ahead, nor is any tool unless the call says so" {
  executable "$TMP/wrapper" <<EOS
#!/bin/sh
echo "start \$*" >>"$ROOT/starts"
exec "$BUILD/libexec/raider/raider-tool-bash"
EOS
  supervise

  call bash '{"command":"true"}' "$AHEAD,\"program\":\"$TMP/wrapper\""
  call bash '{"command":"true"}'
  call bash '{"command":"true"}' "$AHEAD,\"program\":\"$TMP/wrapper\""

  holds starts 'start \nstart \n'
  check 'all(.type != "standby")' "$OUT"
}
