# What a Hall of release 0.2.0 left when it was killed: one mission running, three waiting, and the
# sessions of a slot, a chat and an editor. Only the project's path and the port were replaced.
load ../lib/common
load ../lib/hall
load ../lib/acp

setup() {
  common_setup
  local stored=$REPO/t/released/0.2.0/hall
  for _ in 1 2 3 4; do model_says ok; done
  telegram_start
  mkdir .raider .raider-hall
  cp -r "$stored"/{state,logs} .raider-hall
  cp -r "$stored/sessions" .raider
  sed "s|http://127.0.0.1:PORT|$(<"$TG/url")|" "$stored/config.yml" >.raider-hall.yml
}

# said N: the conversation of the model's request N
said() { jq -r '.messages[1:] | map(.content | sub("^.situation.*\n+"; "")) | join("|")' "$MODEL/$1.json"; }

@test "the missions, bindings, logs and Telegram offset of 0.2.0 go on" {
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
  check '.[0] | .interrupted == ["bjorn-1798919718.3"] and .running + .queued == 0'
  has "$(raider hall logs bjorn-1798919718.2)" "completed: Editor answer."
}

@test "an ACP session of 0.2.0 loads by its id" {
  acp_start
  call session/load "{\"cwd\":\"$ROOT\",\"sessionId\":\"acp-5b1b80c74829896d\"}"

  check 'map(.params.update.content.text | values) == ["Editor before", "Editor answer."]' "$HEARD"
}
