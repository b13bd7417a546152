# raider hall and a stand-in for Telegram
load ../lib/common
load ../lib/hall

setup() {
  common_setup
  model_start
  telegram_start
}

@test "a long reply arrives whole, with its underscores, and only in its own chat" {
  local text
  text="my_file_name.py $(printf '😀%.0s' {1..3000})"
  model_calls telegram_reply '{"text":"leak","chat_id":"-5"}' telegram_reply "{\"text\":\"$text\"}"
  model_says ok
  hall_start
  lacks "$(tr '\0' ' ' <"/proc/$hall/environ")" "$BOT_TOKEN"
  update 1 7 7 Report
  hall_await status=completed

  check "length == 2 and all(.chat_id == 7) and (map(.text) | add) == \"$text\"" "$TG/sent"
  [ "$(model_heard 1)" = sent ]
}

@test "strangers, other chats and edits run nothing" {
  model_says ok
  update 1 8 8 Stranger
  update 2 7 -6 Elsewhere
  update 3 7 7 Edited edited_message
  update 4 7 -5 Allowed
  hall_start
  hall_await status=completed

  hall_logged sender_not_allowed
  hall_logged chat_not_allowed
  run ! hall_logged raider.spawned 2
  [ "$(mission_of 0)" = Allowed ]
}

@test "a chat keeps its session until /new, and a restart repeats no message" {
  for _ in 1 2 3; do model_says ok; done
  hall_start
  update 1 7 7 One
  hall_await status=completed
  kill -KILL "$hall"
  eventually is_gone "$hall"
  touch "$TG/forgets"
  hall_start
  update 2 7 7 Two
  hall_await status=completed
  rm "$TG/forgets"
  update 3 7 7 /new@ops_bot
  update 4 7 7 Three
  hall_await status=completed 2

  check 'map(.messages | length) == [2, 4, 2]' "$MODEL"/*.json
}

@test "/new keeps its place among waiting messages, also over a restart" {
  model_says ok
  model_stalls
  for _ in 1 2; do model_says ok; done
  local n=0 text
  for text in One Two Three /new Four; do update $((++n)) 7 7 "$text"; done
  hall_start
  eventually test -e "$MODEL/1.json"
  hall_await raider.queued 3
  raider hall stop
  hall_start
  hall_await status=completed 2

  check 'map(.messages | length) == [2, 4, 5, 2]' "$MODEL"/*.json
}

@test "/new keeps its place when the message before it is killed" {
  model_says ok
  model_stalls
  for _ in 1 2; do model_says ok; done
  local n=0 text
  for text in One Two Three Killed /new Four; do update $((++n)) 7 7 "$text"; done
  hall_start
  eventually test -e "$MODEL/1.json"
  hall_await raider.queued 4
  raider hall kill "$(jq -r 'select(.mission == "Killed").id' .raider-hall/state/missions/*.queued)"
  raider hall stop
  hall_start
  hall_await status=completed 2

  check 'map(.messages | length) == [2, 4, 5, 2]' "$MODEL"/*.json
}

@test "a wrong token is reported without the token" {
  BOT_TOKEN=123:another-token hall_start
  hall_await 'telegram.poll_error.*401'
  lacks "$(<"$HALL_LOG")" another-token
}

@test "a run from a chat cannot read the conversations of others" {
  model_says ok
  hall_start
  raider hall spawn bjorn "Somebody else's words" --attach
  model_calls read_file "{\"path\":\"$(echo .raider/sessions/*.jsonl)\"}"
  model_says ok
  update 1 7 7 Read
  hall_await status=completed 2

  has "$(model_heard 2)" refused
}
