# raider hall: missions, queues, cron and the tools
# shellcheck disable=SC2016,SC2154
load ../lib/common
load ../lib/hall
load ../lib/faults

@test "spawn --attach prints the run's events, and logs has its end" {
  model_says "All quiet."
  hall_start
  run -0 --separate-stderr raider hall spawn bjorn Look around --attach

  check '.[0].type == "run.started" and .[-1].response == "All quiet." and all(.version == 1)'
  [ "$(mission_of 0)" = "Look around" ]
  run -0 raider hall logs "${stderr%% *}"
  has "$output" "completed: All quiet."
}

@test "an unknown raider, a long line and a full queue are refused at once" {
  capped
  model_stalls
  hall_config 'limits: {runs: 1, queue: 1}'
  hall_start
  run -1 raider hall spawn ../olaf Go
  has "$output" "this Hall has bjorn"
  run -0 talk_to .raider-hall.socket < <(head -c 1100000 /dev/zero | tr '\0' x)
  has "$output" "longer than 1"
  raider hall spawn bjorn One
  run -0 raider hall spawn bjorn Two
  has "$output" "queued, depth 1"
  run -1 raider hall spawn bjorn Three
  has "$output" "the queue is full"
}

@test "ps, attach, logs --follow and kill see a run, whose mission and key show in no process" {
  model_stalls
  OPENAI_API_KEY=sk-not-for-proc hall_start
  spawn bjorn "a private mission"
  eventually test -e "$MODEL/0.json"
  has "$(<"$MODEL/0.headers")" sk-not-for-proc
  local driver shown
  driver=$(raider hall ps | awk -v id="$id" '$4 == id { print $2 }')
  shown=$(cat /proc/{"$hall","$driver"}/{cmdline,environ} | tr '\0' ' ')
  has "$shown" --rpc
  lacks "$shown" sk-not-for-proc
  lacks "$shown" "private mission"
  start raider hall attach "$id" >"$TMP/attached"
  local attach=$pid
  start raider hall logs "$id" --follow >"$TMP/followed"
  eventually test -s "$TMP/attached"

  raider hall kill "$id"
  wait "$attach" "$pid"
  check '.[-1].status == "interrupted"' "$TMP/attached"
  has "$(<"$TMP/followed")" "$id interrupted"
  run -1 raider hall kill "$id"
}

@test "a singleton slot keeps its order and its session, over a restart, until a reset" {
  for _ in 1 2 3 4; do model_says ok; done
  hall_start
  spawn 1bjorn One
  spawn 1bjorn Two
  hall_await raider.done 2
  raider hall stop
  hall_start
  spawn 1bjorn Three
  hall_await raider.done
  raider hall session reset slot:1bjorn
  spawn 1bjorn Four
  hall_await raider.done 2

  check 'map(.messages | length) == [2, 4, 6, 2]' "$MODEL"/[0-3].json
  [ "$(mission_of 1)" = Two ]
}

@test "a slot whose journal is gone goes on in a new session" {
  model_says ok
  model_says ok
  hall_start
  raider hall spawn 1bjorn One --attach
  rm .raider/sessions/*.jsonl
  run -0 --separate-stderr raider hall spawn 1bjorn Two --attach
  check '.[-1].status == "completed"'
  hall_logged hall.session_error
}

@test "after kill -9 no mission is lost or run twice, and the running ones are reported" {
  model_stalls
  model_stalls
  for _ in 1 2 3 4; do model_says ok; done
  hall_config 'limits: {runs: 2}'
  hall_start
  spawn 1bjorn A
  local first=$id
  spawn bjorn B
  local second=$id
  for mission in 1bjorn:C bjorn:D 1bjorn:E bjorn:F; do spawn "${mission%:*}" "${mission#*:}"; done
  eventually test -e "$MODEL/1.json"

  kill -KILL "$hall"
  eventually is_gone "$hall"
  hall_start
  hall_await status=completed 4

  run -0 raider hall status
  check ".[0] | .interrupted == [\"$first\", \"$second\"] and .running + .queued == 0"
  has "$(raider hall logs "$first")" "$first interrupted"
  [ "$(for n in 0 1 2 3 4 5; do mission_of $n; done | sort | xargs)" = "A B C D E F" ]
  [ "$(model_requests)" = 6 ]
}

@test "cron fires, coalesces, and subscribers hear of it" {
  model_stalls
  hall_config 'cron: [{name: bjorn, id: tick, cron: "* * * * * *", mission: Tick, coalesce: true}]'
  hall_start
  start raider hall events cron. >"$TMP/bus"
  disown
  eventually grep -q cron.coalesced "$TMP/bus"
  eventually test -e "$MODEL/0.json"

  check 'all(.type | startswith("cron.")) and all(.id == "tick" and .version == 1)' "$TMP/bus"
  [ "$(mission_of 0)" = Tick ]
  [ "$(model_requests)" = 1 ]
}

@test "logs rotate and old event files go" {
  capped
  for _ in 1 2 3; do model_says ok; done
  hall_config 'logs: {keep_events: 2, max_log_size: 10}'
  hall_start
  for _ in 1 2 3; do raider hall spawn bjorn Go --attach >/dev/null; done
  [ "$(find .raider-hall/logs -name '*.events.jsonl' | wc -l)" = 2 ]
  [ "$(grep -c started .raider-hall/logs/bjorn.log{,.1} | cut -d: -f2 | xargs)" = "1 1" ]
}

@test "a client that never reads does not stall the Hall" {
  capped
  model_says ok
  hall_start
  start /usr/bin/python3 -c 'import socket, time
link = socket.socket(socket.AF_UNIX)
link.connect(".raider-hall.socket")
link.sendall(b"""{"type":"command","payload":{"cmd":"status"}}\n""" * 20000)
open("flooded", "w").close()
time.sleep(60)'
  disown
  eventually test -e flooded
  run -0 --separate-stderr raider hall spawn bjorn Go --attach
  check '.[-1].status == "completed"'
}

@test "a run spawns only whom it may, only so deep, and cannot manage the Hall" {
  capped
  model_calls hall_status '{}' hall_spawn '{"name":"chief","mission":"x"}' \
    hall_spawn '{"name":"bjorn","mission":"x"}' bash '{"command":"raider hall ps"}' \
    read_file '{"path":".raider-hall.yml"}'
  model_says ok
  hall_config '    permission_mode: bypassPermissions' '  chief:' 'limits: {spawn_depth: 0}'
  hall_start
  run -0 --separate-stderr raider hall spawn bjorn Go --attach

  check 'map(select(.type == "tool.result").content) | (.[0] | fromjson.raiders == ["bjorn"])
    and (.[1] | test("may not spawn")) and (.[2] | test("spawn_depth"))
    and (.[3] | test("a run may only")) and (.[4] | test("refused"))'
}

@test "hall_spawn gives another raider a mission" {
  model_calls hall_spawn '{"name":"astrid","mission":"Help"}'
  model_says ok
  model_says ok
  hall_config '    permission_mode: bypassPermissions' '    may_spawn: [astrid]' '  astrid:'
  hall_start
  spawn bjorn Go
  hall_await 'raider.done base_name=astrid.*status=completed'
}

@test "may_spawn can name one slot of a raider" {
  model_calls hall_status '{}' hall_spawn '{"name":"astrid","mission":"x"}' \
    hall_spawn '{"name":"1astrid","mission":"Help"}'
  model_says ok
  model_says ok
  hall_config '    permission_mode: bypassPermissions' '    may_spawn: [1astrid]' '  astrid:'
  hall_start
  run -0 --separate-stderr raider hall spawn bjorn Go --attach

  check 'map(select(.type == "tool.result").content) | (.[0] | fromjson.raiders == ["1astrid", "bjorn"])
    and (.[1] | test("may not spawn")) and (.[2] | fromjson.slot == "1astrid")'
}

# reaches_hall OPTION...: a raider with these options can give its Hall a mission
reaches_hall() {
  model_calls hall_spawn '{"name":"bjorn","mission":"Help"}'
  model_says ok
  model_says ok
  printf '#!/bin/sh\nexec raider --allow hall_spawn %s "$@"\n' "$*" | executable "$TMP/wrapper"
  RAIDER_HALL_RAIDER_BIN=$TMP/wrapper hall_start
  run -0 --separate-stderr raider hall spawn bjorn Go --attach
  check 'any(.type == "tool.result" and .ok)'
  hall_await status=completed 2
}

@test "the Hall's tools stay here under --tool-runner" {
  reaches_hall --tool-runner "'env -u RAIDER_HALL_SOCKET'"
}

@test "the Hall's tools work under --sandbox" {
  raider-supervise --sandbox -- true || skip "this kernel has no sandbox"
  reaches_hall --sandbox
}

@test "attach goes on to the end of its run while the Hall turns new clients away" {
  model_stalls
  hall_start
  spawn bjorn Go
  start raider hall attach "$id" >"$TMP/attached"
  local attach=$pid driver
  eventually test -e "$MODEL/0.json" -a -s "$TMP/attached"
  driver=$(raider hall ps | awk 'NR == 2 { print $2 }')
  start /usr/bin/python3 -c 'import socket, time
links = [socket.socket(socket.AF_UNIX) for _ in range(140)]
for link in links:
    link.connect(".raider-hall.socket")
links[-1].recv(200)
time.sleep(0.2)  # in which a client that asks again and again would give up
open("full", "w").close()
time.sleep(60)'
  disown
  eventually test -e full

  kill -TERM "$driver"
  wait "$attach"
  check '.[-1].status == "interrupted"' "$TMP/attached"
}

@test "a Hall reports a run that is killed, and goes on" {
  replays_job
  replays bash '{"command":"test -e tool || { echo $$ >tool; sleep 300; }"}'
  hall_config '    permission_mode: bypassPermissions'
  hall_start
  spawn bjorn Go
  eventually test -s tool

  kill -KILL "$(pgrep -P "$hall" -x raider)"

  hall_await 'raider.done.*KILL'
  eventually is_gone "$(<tool)"
  run -0 --separate-stderr raider hall spawn bjorn Again --attach
  check '.[-1].status == "completed"'
  raider hall stop
  eventually nothing_stays
}

@test "no run id comes twice, though the Hall restarts at once and the first run has left no file" {
  model_says ok
  model_says ok
  model_says ok
  hall_start
  spawn bjorn First
  hall_await status=completed
  raider hall stop
  eventually is_gone "$hall"
  # The clock seems to stand still from here on.
  jq '.second += 3600' .raider-hall/state/ids.json >ids && mv ids .raider-hall/state/ids.json
  local ids=()
  for _ in 1 2; do
    hall_start
    spawn bjorn Again
    ids+=("$id")
    hall_await status=completed
    raider hall stop
    eventually is_gone "$hall"
    rm -r .raider-hall/logs
  done

  [ "${ids[0]%.*}" = "${ids[1]%.*}" ]
  [ "${ids[0]}" != "${ids[1]}" ]
}
