#!/usr/bin/env bats
# What the model knows of where it is, and what is within its reach.
load ../lib/common
load ../lib/tools
load ../lib/hooks
load ../lib/rpc
load ../lib/web

offered() { jq -r '[.tools[].function.name] | join(" ")' "$MODEL/$1.json"; }

@test "the first prompt tells the platform, the branch and the rights, outside the cached prefix" {
  git init -q -b topic
  model_says one
  model_says two
  raider one
  touch new
  raider --permission-mode auto two

  has "$(model_heard 0)" "; $(uname -sm); git branch topic"
  has "$(model_heard 0)" "; permission mode default, sandbox off, nobody can be asked"
  has "$(model_heard 1)" "permission mode auto"
  # On a busy machine git may be too slow to say either.
  lacks "$(model_heard 0)" uncommitted
  lacks "$(model_heard 1)" clean
  check '.[0].messages[0] == .[1].messages[0]' "$MODEL"/{0,1}.json
}

@test "looking at the tree runs no filter of the repository's own" {
  git init -q
  echo '* filter=planted' >.gitattributes
  git add .gitattributes
  git config filter.planted.clean "touch $TMP/ran; cat"
  touch -d tomorrow .gitattributes
  model_says one

  raider one

  [ ! -e "$TMP/ran" ]
}

@test "a later prompt tells only of a change of the rights" {
  for _ in 0 1 2; do model_says ok; done
  rpc_start
  rpc_send '{"type":"prompt","content":"a"}' '{"type":"prompt","content":"b"}'
  rpc_await run.finished 2
  rpc_send '{"type":"mode","mode":"plan"}' '{"type":"prompt","content":"c"}'
  rpc_await run.finished 3
  rpc_end

  same "$(model_heard 1)" b
  has "$(model_heard 2)" "[situation] permission mode plan, "
}

@test "only tools that can work are sent, and apply_patch only to GPT models" {
  model_says one
  model_says two

  raider --deny WebFetch one
  raider -m gpt-5 two

  [[ $(offered 0) == *web_search* && $(offered 0) != *@(web_fetch|ask_user|plan_mode|apply_patch)* ]]
  has "$(offered 1)" apply_patch
}

@test "a small window gets the bare prompt and the core tools, and may still call the others" {
  touch large
  model_calls glob '{"pattern":"l*"}'
  model_says Done.

  raider -o context_size=8192 Look

  same "$(model_heard 0)" Look
  same "$(offered 0)" "read_file grep bash write_file edit_file"
  check '.[0].tools | map(.function.parameters.properties) | (.[2] | keys == ["command"])
    and (.[0] | keys == ["offset", "path"] and .path.type == "string" and (.path.description | test("as the user")))' \
    "$MODEL/0.json"
  (($(wc -c <"$MODEL/0.json") < 2500))
  same "$(model_heard 1)" large
}

@test "for a small window, a folder that the model made up stands for the project, and rules hold" {
  echo old | tee file >denied
  for _ in 0 1; do
    model_calls edit_file "{\"path\":\"$TMP/made/up/file\",\"old_string\":\"old\",\"new_string\":\"new\"}" \
      read_file "{\"path\":\"$TMP/made/up/denied\"}"
    model_says Done.
  done

  raider --permission-mode acceptEdits go
  holds file 'old\n'
  raider -o context_size=8192 --permission-mode acceptEdits --deny 'Read(denied)' go

  holds file 'new\n'
  has "$(model_heard 3)" "was refused"
  has "$(model_heard 3)" "so this is denied"
}

@test "a read outside the roots asks, bypass allows it, and a write stays refused" {
  echo outer >"$TMP/file"
  for _ in 0 1; do
    model_calls write_file "{\"path\":\"$TMP/new\",\"content\":\"\"}" read_file "{\"path\":\"$TMP/file\"}"
    model_says Done.
  done

  run -0 --separate-stderr raider --stream-json go
  check 'map(select(.type == "permission.asked").tool) == ["read_file"]'
  lacks "$(model_heard 1)" outer
  raider --permission-mode bypassPermissions go

  has "$(model_heard 3)" outer
  [ ! -e "$TMP/new" ]
}

@test "the file of a long output can be searched unasked, and the state beside it cannot" {
  rpc_start --allow Bash
  rpc_send '{"type":"call","name":"bash","arguments":{"command":"seq 100000"},"id":1}'
  rpc_await reply
  local file
  file=$(grep -m1 -oP 'is in \K\S+' "$EVENTS")
  rpc_send "{\"type\":\"call\",\"name\":\"grep\",\"arguments\":{\"pattern\":\"^50000$\",\"path\":\"$file\"},\"id\":2}"
  rpc_await reply 2
  has "$(<"$EVENTS")" ":50000:50000"
  rpc_send "{\"type\":\"call\",\"name\":\"list_files\",\"arguments\":{\"path\":\"${file%/*}\"}}"
  rpc_await permission.asked
  rpc_end
}

@test "a yes to web_fetch releases the host for that very call" {
  web_start
  echo local-page | serve / text/plain
  model_calls web_fetch "{\"url\":\"$SITE/\"}"
  model_says Done.
  rpc_start
  rpc_send '{"type":"prompt","content":"go"}'
  rpc_await permission.asked
  rpc_send '{"type":"answer","call":"c1","answer":"once"}'
  rpc_await run.finished
  rpc_end

  has "$(model_heard 1)" local-page
}

@test "a one-shot run reminds the model of a running job once, and names it when it ends it" {
  model_calls bash '{"command":"sleep 300","run_in_background":true}'
  model_says Early.
  model_says Done.

  run -0 --separate-stderr raider --allow Bash go

  same "$output" Done.
  has "$(model_heard 2)" "bash_1: sleep 300"
  # shellcheck disable=SC2154
  has "$stderr" "stopped the background job bash_1: sleep 300"
}

@test "reads are remembered from one prompt to the next" {
  seq 3000 | tr '\n' ' ' | fold >file
  model_calls read_file '{"path":"file"}'
  model_says one
  model_calls write_file '{"path":"file","content":"new"}'
  model_says two

  raider --rpc --permission-mode acceptEdits <<<$'{"type":"prompt","content":"a"}\n{"type":"prompt","content":"b"}'

  holds file new
}

@test "after a compaction the model still has its task list and the rules of a subfolder" {
  mkdir sub
  echo "Rule of sub" >sub/CLAUDE.md
  touch CLAUDE.md sub/file
  model_calls task_create '{"subject":"Sail home","description":"x"}' read_file '{"path":"sub/file"}'
  model_says one
  model_says "A summary."
  model_says two

  raider --rpc <<<'{"type":"prompt","content":"a"}
{"type":"prompt","content":"/compact"}
{"type":"prompt","content":"b"}'

  check '.[0].messages | all(.role != "tool") and (tojson | contains("#1 [pending] Sail home") and contains("Rule of sub"))' \
    "$MODEL/3.json"
}
