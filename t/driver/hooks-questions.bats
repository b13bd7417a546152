# The hooks PermissionRequest and Notification. The model is scripted.
load ../lib/common
load ../lib/hooks
load ../lib/rpc
load ../lib/schema

@test "a PermissionRequest hook answers in the person's place, and only where there is a question" {
  hook PermissionRequest 'jq -c "[.tool_name, .tool_input.command]" >>asked'
  decides PermissionRequest '{"decision":{"behavior":"allow"}}' Bash
  decides PermissionRequest '{"decision":{"behavior":"deny","message":"not today"}}' Write
  model_calls bash '{"command":"touch a"}' write_file '{"path":"b","content":""}' \
    bash '{"command":"rm a"}' list_files '{"path":"."}'
  model_says finished

  run -0 --separate-stderr raider --stream-json --deny 'Bash(rm:*)' Go

  [[ -e a && ! -e b ]]
  [ "$(<asked)" = $'["Bash","touch a"]\n["Write",null]' ]
  check 'map(select(.type == "permission.denied") | [.by, .reason])[0] == ["hook", "not today"]'
  check 'all(.type != "permission.asked")'
  fits_schema stream
}

@test "a hook that allows other arguments does not allow the call, and an interrupt ends the run" {
  decides PermissionRequest '{"decision":{"behavior":"allow","updatedInput":{"command":"touch safe"}}}' Bash
  decides PermissionRequest '{"decision":{"behavior":"deny","interrupt":true}}' Write
  model_calls bash '{"command":"touch a"}'
  model_calls write_file '{"path":"b","content":""}'

  run --separate-stderr raider --json Go

  [[ ! -e a && ! -e b ]]
  has "$(model_heard 1)" 'touch safe'
  check '.[0].reason == "hook_stopped"'
}

@test "Notification says that a question or an idle raider waits, and holds up nothing" {
  hook Notification 'jq -c "[.notification_type, .message]" >>notified; sleep 100'
  model_calls bash '{"command":"touch a"}' ask_user '{"question":"Which one?"}'
  model_says finished
  RAIDER_IDLE_SECONDS=0 rpc_start
  rpc_send '{"type":"prompt","content":"Go"}'
  eventually grep permission_prompt notified
  rpc_send '{"type":"answer","call":"c1","answer":"once"}'
  eventually grep elicitation_dialog notified
  rpc_send '{"type":"answer","call":"c2","text":"this"}'
  eventually grep idle_prompt notified
  rpc_end

  check 'map(.[1]) == ["raider needs your permission to use bash", "Which one?", "raider is waiting for your input"]' notified
}

@test "a run that nobody attends notifies nobody" {
  hook Notification 'touch notified'
  model_calls bash '{"command":"touch a"}'
  model_says finished
  run -0 --separate-stderr raider --stream-json Go
  check 'all(.type != "hook.ran")'
}
