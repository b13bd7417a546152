# What a Hall of each release left when it was killed: one mission running, three waiting, and the
# sessions of a slot, a chat and an editor. Only the project's path and the port were replaced.
load ../lib/common
load ../lib/hall
load ../lib/acp

# restore RELEASE
restore() {
  local stored=$REPO/t/released/$1/hall
  for _ in 1 2 3 4; do model_says ok; done
  telegram_start
  mkdir .raider .raider-hall
  cp -r "$stored"/{state,logs} .raider-hall
  cp -r "$stored/sessions" .raider
  sed "s|http://127.0.0.1:PORT|$(<"$TG/url")|" "$stored/config.yml" >.raider-hall.yml
}

# said N: the conversation of the model's request N
said() { jq -r '.messages[1:] | map(.content | sub("^.situation.*\n+"; "")) | join("|")' "$MODEL/$1.json"; }

# goes_on RELEASE RUN_ID_WITHOUT_NUMBER
goes_on() {
  restore "$1"
  update 41 7 7 "Chat before"
  update 42 7 7 "Chat waiting"
  update 43 7 7 "Chat after"
  hall_start
  hall_await status=completed 4

  [ "$(said 0)" = $'Slot before|Slot answer.|Slot waiting: "größer"\nthan a line' ]
  [ "$(said 1)" = "Chat before|Chat answer.|Chat waiting" ]
  [ "$(said 2)" = "Plain waiting" ]
  [ "$(said 3)" = "Chat before|Chat answer.|Chat waiting|ok|Chat after" ]
  run -0 raider hall status
  check '.[0] | .interrupted == ["'"$2"'.3"] and .running + .queued == 0'
  has "$(raider hall logs "$2.2")" "completed: Editor answer."
}

# loads RELEASE SESSION
loads() {
  restore "$1"
  acp_start
  call session/load "{\"cwd\":\"$ROOT\",\"sessionId\":\"$2\"}"

  check 'map(.params.update.content.text | values) == ["Editor before", "Editor answer."]' "$HEARD"
}

@test "the missions, bindings, logs and Telegram offset of 0.1.0 go on" {
  goes_on 0.1.0 bjorn-1798888231
}

@test "the missions, bindings, logs and Telegram offset of 0.2.0 go on" {
  goes_on 0.2.0 bjorn-1798919718
}

@test "an ACP session of 0.1.0 loads by its id" {
  loads 0.1.0 acp-459469fa1afb6ef3
}

@test "an ACP session of 0.2.0 loads by its id" {
  loads 0.2.0 acp-5b1b80c74829896d
}
