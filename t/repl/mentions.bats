#!/usr/bin/env bats
# @PATH: finding files as they are typed, and attaching them and images.
load ../lib/common
load ../lib/schema
load ../lib/terminal

png() { printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\10\2\0\0\0' >"$1"; }

@test "@ finds a file by any part of its path, and the model gets it and may edit it" {
  mkdir -p src/net "my docs"
  echo "int port = 80;" >src/net/http_client.c
  echo "read me" >"my docs/client notes.md"
  model_calls edit_file '{"path":"src/net/http_client.c","old_string":"80","new_string":"443"}'
  model_says finished
  WIDTH=60 repl --permission-mode acceptEdits

  types "see @CLIENT"
  shows "▸ my docs/client notes.md"
  presses Down Enter
  at_row "acceptEdits ❯ see @src/net/http_client.c"
  types "and @notes"
  presses Tab
  shows 'notes.md"'
  presses Enter

  shows finished
  has "$(screen)" "attached src/net/http_client.c"
  has "$(heard 0)" "int port = 80;"
  has "$(heard 0)" "read me"
  [ "$(cat src/net/http_client.c)" = "int port = 443;" ]
}

@test "files ranks names before paths before scattered letters, and skips what git ignores" {
  mkdir -p .git main/deep build
  touch main/deep/x.c domain.c main.c m_a_i_n.c other.c build/main.o
  echo build/ >.gitignore
  model_start

  run -0 raider --rpc < <(for query in main build/ ../project/ot; do
    echo "{\"type\":\"files\",\"query\":\"$query\",\"id\":1}"
  done)

  check 'map(select(.type == "reply").files) == [
    ["main/", "main.c", "domain.c", "main/deep/", "main/deep/x.c", "m_a_i_n.c"],
    ["build/main.o"], ["../project/other.c"]]'
  fits_schema rpc:output
}

@test "a mention obeys deny rules and guard hooks, and asks for what lies outside" {
  echo classified >denied.txt
  echo guarded >guarded.txt
  echo elsewhere >"$TMP/outside.txt"
  echo "plain text" >fine.txt
  mkdir ~/.raider
  cat >~/.raider/config.yml <<'EOF'
hooks:
  PreToolUse:
    - hooks: [{type: command, command: "! grep -q guarded.txt || exit 2"}]
EOF
  model_says finished
  dumb_repl --deny '"Read(denied.txt)"'

  enters "@denied.txt, @guarded.txt, @$TMP/outside.txt, @no/such, @alice and @fine.txt."
  shows "Allow read_file?"
  enters n
  shows finished

  has "$(heard 0)" "plain text"
  run -1 grep -E 'classified|[0-9].{1,2}guarded|elsewhere' <<<"$(heard 0)"
  has "$(screen -J)" "Read(denied.txt)"
  has "$(screen -J)" "there is no file 'no/such'"
  lacks "$(screen -J)" "'alice'"
}

@test "a pasted image path attaches the image, however the terminal quotes it" {
  png "$TMP/Screen Shot.png"
  png "$TMP/other one.PNG"
  png local.png
  png denied.png
  model_says "I see"
  repl --deny '"Read(denied.png)"'

  printf "'%s' and %s, local.png or denied.png?" "$TMP/Screen Shot.png" "$TMP/other\\ one.PNG" | pastes
  presses Enter

  shows "I see"
  check '[.[0].messages[-1].content[] | select(.type == "image_url")] | length == 3' "$MODEL/0.json"
}

@test "the output of ?CMD attaches nothing" {
  echo private >note.txt
  model_says seen
  run -0 raider -i <<<'?echo @note.txt'
  lacks "$(cat "$MODEL/0.json")" private
}

@test "limit: 20 files are attached to a prompt, and the 21st is named" {
  for n in {1..21}; do echo "content $n." >"f$n"; done
  model_says seen

  run -0 raider -i <<<"$(echo @f{1..21})"

  has "$output" "only the first 20 of 21"
  has "$(model_heard 0)" "content 20."
  lacks "$(model_heard 0)" "content 21."
}

@test "limit: a mention past the first 64 KiB of a prompt stays text" {
  echo "early content" >early
  echo "late content" >late
  model_says seen

  run -0 raider -i <<<"$(printf '%065528d' 0) @early @late"

  has "$(model_heard 0)" "early content"
  lacks "$(model_heard 0)" "late content"
}
