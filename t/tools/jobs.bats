#!/usr/bin/env bats
# monitor and the cron tools, below raider-supervise.
load ../lib/common
load ../lib/tools

setup() {
  common_setup
  supervise
}
teardown() { end_supervise; }

monitor() { call monitor "{\"description\":\"the log\",\"command\":$(printf %s "$1" | jq -Rs .)${2:+,$2}}"; }
printed() { eventually grep -q "$1" "$OUT"; }
notices() { jq -r 'select(.type == "job.notice").content' "$OUT"; }

@test "a monitor reports lines as they come, then its end" {
  mkfifo gate
  monitor 'printf "a <b>\n\nsecond\n"; echo quiet >&2; read -r <gate; printf last'
  has "$content" monitor_1
  printed job.notice
  has "$(notices)" $'<event>a &lt;b&gt;\nsecond</event>'
  lacks "$(notices)" "<status>"

  echo >gate
  printed job.ended

  has "$(notices)" $'<status>completed</status>\n<event>last</event>'
  lacks "$(notices)" quiet
  check 'map(.type) == ["job.started", "tool.result", "job.notice", "job.notice", "job.ended"] and .[0].awaited' "$OUT"
}

@test "a monitor that fails reports its last 20 lines of stderr" {
  capped
  monitor 'seq 30 >&2; exit 2'
  printed job.ended

  has "$(notices)" $'<status>failed</status>\n<stderr>11\n12'
  has "$(notices)" "exit code 2"
}

@test "long lines and large batches are cut" {
  capped
  monitor 'printf "%099999d\n" 1; seq 20000'
  printed job.ended

  has "$(notices)" "00 [line cut]"
  has "$(notices)" " more lines]"
  check 'all(.content | length < 9000)' "$OUT"
}

@test "kill_shell and the time limit each end a monitor and its command" {
  # shellcheck disable=SC2016
  monitor 'echo $$ >pid; exec sleep 100'
  eventually test -s pid
  call kill_shell '{"shell_id":"monitor_1"}'
  is_gone "$(cat pid)"
  has "$(notices)" "<status>killed</status>"

  monitor 'sleep 100' '"timeout_ms":1'
  printed "stopped at its time limit"
}

@test "a monitor that floods is stopped" {
  capped
  mkfifo never
  monitor 'until read -rt 0.05 <>never; do echo again; done'
  printed "printed too often"

  check 'map(select(.type == "job.notice")) | length > 20' "$OUT"
}

@test "bash_output says that it waits; an id that no job has is put to the driver" {
  shell 'sleep 100' '"run_in_background":true'
  call bash_output '{"bash_id":"bash_1"}'
  printed job.waiting

  begin kill_shell '{"shell_id":"agent_1"}'
  printed '"action":"stop".*"id":"agent_1".*request.agent'
  send '{"type":"tool.answer","call":"c3","content":"Stopped agent_1"}'
  await c3

  same "$content" "Stopped agent_1"
}

# due_soon ARGUMENTS: a cron job whose local time is set so that a minute is about to begin. If the
# machine was too slow for that minute, it tries again with a longer lead.
due_soon() {
  local lead due zone
  for lead in 2 4 8 16; do
    due=$((EPOCHSECONDS + lead))
    zone=$(printf 'LOC-00:00:%02d' $(((60 - due % 60) % 60)))
    call cron_create "$1" "\"env\":{\"TZ\":\"$zone\"}"
    [[ $content != *"$(TZ=$zone date -d "@$due" '+next at %F %R')"* ]] || return 0
    call cron_delete "{\"id\":\"$(grep -o 'cron_[0-9]*' <<<"$content")\"}"
  done
  return 1
}

@test "a cron job prints its prompt when it is due; only a recurring one stays" {
  due_soon '{"cron":"* * * * *","prompt":"/once","recurring":false}'
  has "$content" "'* * * * *', one-shot"
  due_soon '{"cron":"* * * * *","prompt":"again"}'

  eventually check 'map(select(.type == "job.prompt").content) | sort == ["/once", "again"]' "$OUT"

  is_listed_alone() { call cron_list '{}' && [[ $content == *recurring*again && $content != *once* ]]; }
  eventually is_listed_alone
}

@test "cron_delete and kill_shell remove a job" {
  call cron_create '{"cron":"0 0 29 2 *","prompt":"leap"}'
  has "$content" "-02-29 00:00: leap"
  call cron_create '{"cron":"0 0 29 2 *","prompt":"leap"}'

  call cron_delete '{"id":"cron_1"}'
  same "$content" "Removed cron_1"
  call kill_shell '{"shell_id":"cron_2"}'
  call cron_list '{}'
  same "$content" "No cron jobs"
  call cron_delete '{"id":"cron_1"}'
  same "$result" failed
}

@test "cron_create refuses a bad or impossible expression, a blank prompt and job 51" {
  capped
  call cron_create '{"cron":"61 * * * *","prompt":"x"}'
  has "$content" "the minute '61' is not from 0 to 59"
  call cron_create '{"cron":"0 0 31 4 *","prompt":"x"}'
  has "$content" "never matches"
  call cron_create '{"cron":"* * * * *","prompt":" "}'
  has "$content" "'prompt' is empty"

  for _ in {1..50}; do begin cron_create '{"cron":"0 0 29 2 *","prompt":"x"}'; done
  eventually check 'map(select(.status == "succeeded")) | length == 50' "$OUT"
  call cron_create '{"cron":"0 0 29 2 *","prompt":"x"}'
  has "$content" "50 jobs already"
}

@test "a monitor that is killed still ends its job, and the model is told" {
  monitor 'echo $PPID >owner; sleep 300'
  eventually test -s owner
  kill -KILL "$(<owner)"
  printed job.ended

  has "$(notices)" "The tool 'monitor' ended without a report"
  check 'map(.type) == ["job.started", "tool.result", "job.notice", "job.ended"]' "$OUT"
}
