# Permission rules, and `raider permissions check`.
load ../lib/common
load ../lib/schema

# verdict TOOL ARGUMENTS [OPTION]...
verdict() { raider permissions check "$@" | sed -n '1s/:.*//p'; }

# own_tool NAME MEMBERS: a tool that only says its context.
own_tool() {
  executable "$TMP/$1" <<END
#!/bin/sh
[ "\$1" = --describe ] && exec echo '{"name":"$1",$2}'
echo "\$RAIDER_CONTEXT"
END
}

home_config() { mkdir -p ~/.raider && cat >~/.raider/config.yml; }

@test "check prints the decision and its rule, and runs nothing" {
  run -0 raider permissions check bash '{"command":"touch ran"}' --allow 'Bash(touch:*)'
  [ "$output" = "allow: it meets the allow rule 'Bash(touch:*)' (--allow)" ]
  [ -z "$(ls -A)" ]

  run -0 raider permissions check --json Bash '{"command":"rm *.o"}'
  check '.[0] | .decision == "ask" and .tool == "bash" and .suggested_rule == "Bash(rm \\*.o)"'

  run -2 raider permissions check bash '{"command":'
  run -2 raider permissions check nonesuch '{}'
}

@test "a command needs a rule for each part, and one denied part stops all" {
  model_calls bash '{"command":"touch a && touch b"}' bash '{"command":"touch c; mkdir d"}' \
    bash '{"command":"touch e; env rm a"}'
  model_says ok

  run -0 --separate-stderr raider --stream-json --allow 'Bash(touch:*)' --deny 'Bash(rm:*)' Go

  [ "$(echo *)" = "a b" ]
  check 'map(select(.type == "permission.denied") | [.by, .rule, .source])
    == [["noninteractive", null, null], ["rule", "Bash(rm:*)", "--deny"]]'
  has "$stderr" "--allow 'Bash(mkdir:*)'"
  has "$(model_heard 1)" "deny rule 'Bash(rm:*)'"
  fits_schema stream
}

@test "deny comes before ask and ask before allow; bypassPermissions heeds only deny" {
  home_config <<<'permissions: {allow: [Bash], ask: ["Bash(git *)"], deny: ["Bash(git push:*)"]}'

  [ "$(verdict bash '{"command":"make"}')" = allow ]
  [ "$(verdict bash '{"command":"git log"}')" = ask ]
  [ "$(verdict bash '{"command":"git push"}')" = deny ]
  [ "$(verdict bash '{"command":"git log"}' --dangerously-skip-permissions)" = allow ]
  [ "$(verdict bash '{"command":"git push"}' --dangerously-skip-permissions)" = deny ]
  [ "$(verdict bash '{"command":"make"}' --permission-mode plan)" = deny ]
}

@test "a rule for a command does not hold outside the roots" {
  ln -s .. up

  [ "$(verdict bash '{"command":"make","working_directory":"src"}' --allow 'Bash(make)')" = allow ]
  [ "$(verdict bash '{"command":"make","working_directory":"up"}' --allow 'Bash(make)')" = ask ]
  [ "$(verdict bash '{"command":"ls","working_directory":"up"}' --permission-mode auto)" = ask ]
}

@test "Bash also names monitor, but Monitor does not name bash" {
  local call='{"command":"make","description":"build"}'

  [ "$(verdict monitor "$call" --allow 'Bash(make)')" = allow ]
  [ "$(verdict monitor "$call" --allow 'Monitor(make)')" = allow ]
  [ "$(verdict bash "$call" --allow 'Monitor(make)')" = ask ]
}

@test "Read and Edit name every tool of their kind, Grep and LS only one" {
  [ "$(verdict grep '{"pattern":"x"}' --deny 'Read(/**)')" = deny ]
  [ "$(verdict list_files '{"path":"a/b"}' --deny 'read_file(a)')" = deny ]
  [ "$(verdict list_files '{"path":"a"}' --deny 'LS(a)')" = deny ]
  [ "$(verdict read_file '{"path":"a"}' --deny 'Grep(a)' --deny LS)" = allow ]
  [ "$(verdict write_file '{"path":"src/a","content":""}' --allow 'Edit(src/**)')" = allow ]
  [ "$(verdict write_file '{"path":"a","content":""}' --allow 'Edit(src/**)')" = ask ]
  [ "$(verdict write_file '{"path":".raider.yml","content":""}' --allow Edit)" = ask ]
}

@test "a user's tool meets the rules that fit its description" {
  own_tool get '"effect":"network","url":"to"'
  own_tool hire '"effect":"none","subject":"who","parameters":{"type":"object","properties":{"who":{"default":"me"}}}'

  [ "$(verdict get '{"to":"https://a.test/"}' --tool "$TMP/get" --allow 'WebFetch(domain:a.test)')" = allow ]
  [ "$(verdict get '{"to":"https://b.test/"}' --tool "$TMP/get" --allow 'WebFetch(domain:a.test)')" = ask ]
  [ "$(verdict hire '{}' --tool "$TMP/hire" --deny 'hire(me)')" = deny ]
  [ "$(verdict hire '{"who":"you"}' --tool "$TMP/hire" --deny 'hire(me)')" = allow ]
}

@test "an MCP rule names a server or one of its tools" {
  local rule
  for rule in mcp__db 'mcp__db__*' mcp__db__query; do
    [ "$(verdict mcp__db__query '{}' --allow "$rule")" = allow ]
    [ "$(verdict mcp__db2__query '{}' --allow "$rule")" = ask ]
  done
  [ "$(verdict mcp__db__query '{}' --allow mcp__db --deny 'mcp__*')" = deny ]
}

@test "a symlink must pass with its name and its target" {
  echo secret >.env
  echo secret >"$TMP/outside"
  mkdir src
  ln -s .env harmless && ln -s "$TMP/outside" away && ln -s ../main.c src/link
  model_calls read_file '{"path":"harmless"}' read_file '{"path":"away"}' \
    write_file '{"path":"src/link","content":""}'
  model_says ok

  run -0 --separate-stderr raider --json --deny 'Read(./.env)' --allow 'Edit(src/**)' Go

  check '.[0].denied | length == 3'
  lacks "$(cat "$MODEL/1.json")" 'secret\n'
  [ ! -e main.c ]
}

@test "searches leave a denied file out, and auto does not run what would show it" {
  echo 'token=hidden' >a.key
  echo 'token=shown' >b.txt
  ln -s a.key c.md
  model_calls grep '{"pattern":"token","output_mode":"content"}' bash '{"command":"cat *.txt"}' \
    bash '{"command":"cat a.key"}' bash '{"command":"cat *.md"}' bash '{"command":"grep -r token"}'
  model_says ok

  run -0 --separate-stderr raider --events --permission-mode auto --deny 'Read(*.key)' Go

  check 'map(select(.type == "tool.result").content | test("token=shown")) == [true, true, false, false, false]'
  lacks "$output" token=hidden
}

@test "auto judges a glob by the files that it matches" {
  touch a
  [ "$(verdict bash '{"command":"find *"}' --permission-mode auto)" = allow ]
  touch ./-delete
  [ "$(verdict bash '{"command":"find *"}' --permission-mode auto)" = ask ]
}

@test "an additional directory is a root, and nothing else outside is" {
  mkdir ~/notes
  home_config <<<'permissions: {additional_directories: ["~/notes"]}'
  model_calls write_file "{\"path\":\"$HOME/notes/a\",\"content\":\"\"}" \
    write_file "{\"path\":\"$HOME/b\",\"content\":\"\"}"
  model_says ok

  run -0 raider --permission-mode acceptEdits Go

  [ -e ~/notes/a ]
  [ ! -e ~/b ]
  has "$output" additional_directories
}

@test "in a Claude Code project a path outside asks, and a rule opens it" {
  touch CLAUDE.md
  echo faraway >"$TMP/file"
  model_calls read_file "{\"path\":\"$TMP/file\"}"
  model_says ok

  [ "$(verdict read_file "{\"path\":\"$TMP/file\"}")" = ask ]
  raider --allow "Read(/$TMP/file)" Go

  has "$(model_heard 1)" faraway
}

@test "a mistyped deny rule stops raider, and a mistyped allow rule is named" {
  model_says ok

  run -3 raider --deny 'Bsah(rm:*)' Go
  has "$output" "there is 'Bash'"

  run -0 raider --allow 'Bash(make' Go
  has "$output" "ignoring the rule 'Bash(make'"
}
