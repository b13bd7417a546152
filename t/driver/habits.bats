#!/usr/bin/env bats
# What models bring along from other agents: names, arguments and patches.
load ../lib/common
load ../lib/tools
load ../lib/hooks

bypass=(--stream-json --permission-mode bypassPermissions)

# patch_of BODY: the whole patch as a JSON string
patch_of() { printf '*** Begin Patch\n%s\n*** End Patch' "$1" | jq -Rs .; }

@test "the calls of other agents work, and the journal has the real ones" {
  mkdir build
  printf 'one\ntwo\nthree\n' >a
  model_calls Read '{"file_path":"a","limit":1}' \
    read '{"filePath":"a","start_line":2,"end_line":2}' \
    shell '{"command":["echo","it'\''s  $HOME"]}' \
    functions.shell '{"command":["bash","-lc","pwd | cat"],"workdir":"build","timeout_ms":1500}' \
    Bash '{"command":"true","timeout":3000}' \
    edit '{"path":"a","edits":[{"oldText":"one","newText":"1"}]}' \
    replace '{"file_path":"a","old_string":"two","new_string":"2","instruction":"Use a digit"}' \
    edit '{"filePath":"a","oldString":"three","newString":"3","replaceAll":true}' \
    grep '{"pattern":"[0-9]","include":"a","ignoreCase":true,"limit":5}'
  model_says Done.

  run -0 --separate-stderr raider "${bypass[@]}" go

  check 'map(select(.type == "tool.call")) | map(.name) == ["read_file", "read_file", "bash", "bash",
    "bash", "multi_edit", "edit_file", "edit_file", "grep"] and .[4].arguments.timeout == 3
    and .[3].arguments == {command: "pwd | cat", working_directory: "build", timeout: 2}' .raider/sessions/*.jsonl
  check "map(select(.type == \"tool.result\").content) | .[:4] == [\"1\tone\", \"2\ttwo\",
    \"it's  \$HOME\", \"$ROOT/build\"] and last == \"a:1:1\na:2:2\na:3:3\""
}

@test "another agent's argument is taken if it asks for what happens anyway, and only then" {
  model_calls Bash '{"command":"touch one","dangerouslyDisableSandbox":false,"tty":false}' \
    exec_command '{"cmd":"touch two","tty":true}'
  model_says Done.

  raider "${bypass[@]}" go

  [[ -e one && ! -e two ]]
  has "$(model_heard 1)" "no argument 'tty'"
}

@test "a resumed session gives the model its own words back" {
  touch a
  model_calls Read '{"file_path":"a"}'
  model_says one
  model_says two
  raider go

  raider --continue more

  check '.[0].messages[2].tool_calls[0].function | .name == "Read" and (.arguments | fromjson) == {file_path: "a"}' \
    "$MODEL/2.json"
}

@test "an unknown argument, or one given twice, refuses the call and is quoted" {
  touch main.lua
  model_calls bash '{"command":"rm main.lua","host":"other"}' \
    bash '{"command":"rm main.lua","cmd":"ls"}' \
    multi_edit '{"path":"a","edits":[{"old_string":"","new_string":"x","regex":true}]}' \
    read_file '{"path":"main.lua","limit":"some"}'
  model_says Done.

  run -0 --separate-stderr raider "${bypass[@]}" go

  has "$output" "no argument 'host' (known: command, "
  has "$output" "'command' is given twice"
  has "$output" "no argument 'edits[0].regex'"
  has "$output" 'not string: \"some\"'
  same "$(ls)" main.lua
}

@test "rules and hooks see the real call" {
  touch keep
  hook PreToolUse 'cat >>seen' '{}' Bash
  model_calls SHELL '{"cmd":["rm","keep"]}'
  model_says Done.

  run -0 --separate-stderr raider "${bypass[@]}" --deny 'Bash(rm:*)' go

  [ -e keep ]
  check 'map(.tool_input) == [{command: "rm keep"}]' seen
}

@test "a patch in a here-document or a list is a call of apply_patch, which needs no right to run code" {
  mkdir sub
  model_calls bash "$(jq -nc --argjson patch "$(patch_of $'*** Add File: a\n+$x')" \
    '{command: "cd sub && apply_patch <<\"EOF\"\n\($patch)\nEOF\n"}')" \
    shell "{\"command\":[\"apply_patch\",$(patch_of $'*** Add File: b\n+y')]}"
  model_says Done.

  run -0 --separate-stderr raider --permission-mode acceptEdits go

  # shellcheck disable=SC2016
  same "$(cat sub/a b)" $'$x\ny'
}

@test "each path of a patch meets the rules and the hooks for Edit, and undo takes a patch back" {
  git init -q
  echo old >a
  hook PreToolUse 'jq -e ".tool_input.file_path | endswith(\"hooked\") | not" >/dev/null || exit 2' '{}' 'Edit|Write'
  for target in denied hooked .git/hooks/x ../outside b; do
    model_calls apply_patch "{\"input\":$(patch_of $'*** Add File: new\n+x\n*** Update File: a\n*** Move to: '$target)}"
  done
  model_says Done.

  run -0 --separate-stderr raider --stream-json --permission-mode acceptEdits --deny 'Edit(denied)' go

  check 'map(select(.type == "permission.denied").by) == ["rule", "hook", "noninteractive", "noninteractive"]'
  same "$(ls)" $'b\nnew'
  raider undo
  same "$(ls; cat a)" $'a\nold'
}
