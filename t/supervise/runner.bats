# --tool-runner, with a script in the place of ssh. interop/ssh.bats has the real thing.
load ../lib/common
load ../lib/agents
load ../lib/web

setup() {
  common_setup
  FAR=$TMP/far
  mkdir -p "$FAR/work" "$FAR/home"
  executable "$TMP/cross" <<END
#!/bin/bash
env >"$TMP/environment"
echo \$\$ >"$TMP/runner.pid"
exec env -C "$FAR" HOME="$FAR/home" SIDE=far "\$@" < <(tee "$TMP/wire")
END
  THERE=(--tool-runner "$TMP/cross" --tool-root work)
}

@test "tools work in the root over there and keep their state; the journal stays here" {
  echo old >"$FAR/work/file"
  model_calls read_file '{"path":"file"}'
  model_calls edit_file '{"path":"file","old_string":"old","new_string":"new"}'
  # shellcheck disable=SC2016
  model_calls bash '{"command":"echo $SIDE $PWD"}'
  model_says ok

  run -0 raider "${THERE[@]}" --permission-mode acceptEdits --allow Bash Go

  [ "$(<"$FAR/work/file")" = new ]
  has "$(model_heard 3)" "far $FAR/work"
  check ".[0].messages[0].content | contains(\"$FAR/work\")" "$MODEL/0.json"
  [ -d .raider/sessions ]
  [ "$(ls -A "$FAR/work")" = file ]
}

@test "rules and roots go by the links and the home over there" {
  echo secret >"$FAR/home/token"
  ln -s "$FAR/home" "$FAR/work/link"
  model_calls read_file '{"path":"link/token"}'
  model_calls write_file '{"path":"link/new","content":"x"}'
  model_says ok

  run -0 --separate-stderr raider --json "${THERE[@]}" --permission-mode acceptEdits --deny 'Read(~/token)' Go

  check '.[0].denied[0].tool == "read_file"'
  [ ! -e "$FAR/home/new" ]
}

@test "the sandbox holds over there" {
  raider-supervise --sandbox true || skip "this kernel has no sandbox"
  model_calls bash '{"command":"touch inside ../outside"}'
  model_says ok

  run -0 raider "${THERE[@]}" --sandbox --allow Bash Go

  [ -e "$FAR/work/inside" ]
  [ ! -e "$FAR/outside" ]
}

@test "a subagent's tools run there too" {
  for_prompt Go model_calls agent "$(spawns Sub)"
  for_prompt Sub model_calls bash '{"command":"touch made"}'
  for_prompt Sub model_says ok
  for_prompt Go model_says ok

  run -0 raider "${THERE[@]}" --dangerously-skip-permissions Go

  [ -e "$FAR/work/made" ]
}

@test "no key travels, not even by pass_env, and a tool that needs one stays here" {
  mkdir "$HOME/.raider"
  echo 'pass_env: [OPENAI_API_KEY]' >"$HOME/.raider/config.yml"
  web_start
  export RAIDER_DUCKDUCKGO_URL=$SITE/duck RAIDER_BRAVE_URL=$SITE/brave https_proxy=$SITE
  serve /brave application/json <<<'{"web":{"results":[{"title":"Brave hit","url":"https://b.example"}]}}'
  model_calls web_search '{"query":"anything"}'
  model_calls bash '{"command":"true"}'
  model_says ok

  OPENAI_API_KEY=sk-not-a-real-key-1 BRAVE_API_KEY=not-a-real-key-2 \
    run -0 raider "${THERE[@]}" --dangerously-skip-permissions Go

  has "$(model_heard 1)" "Brave hit"
  grep -q tool.call "$TMP/wire"
  run -1 grep not-a-real-key "$TMP/wire" "$TMP/environment"
}

@test "a tool of the project is looked for in the root over there" {
  executable where <<'END'
#!/bin/sh
[ "$1" = --describe ] && exec echo '{"name":"where","description":"d","parameters":{"type":"object"}}'
echo "$SIDE $0"
END

  run -1 raider "${THERE[@]}" --tool where tool where
  has "$output" "$FAR/work/where"

  cp where "$FAR/work"
  run -0 raider "${THERE[@]}" --tool where tool where
  [ "$output" = "far $FAR/work/where" ]
}

@test "Ctrl-C ends the command over there" {
  model_calls bash '{"command":"sleep 300 & echo $! >pid; wait"}'
  start raider --json "${THERE[@]}" --dangerously-skip-permissions Go >document
  eventually test -s "$FAR/work/pid"

  kill -INT "$pid"
  wait "$pid" || true

  check 'map(.status) == ["cancelled"]' document
  is_gone "$(<"$FAR/work/pid")"
}

@test "a runner that fails, or finds no root, is named before any request" {
  model_start
  run -1 --separate-stderr raider --json --tool-runner false Go
  check "map(.error) == [\"the tool runner 'false' exited with status 1\"]"

  run -2 raider --tool-runner "$TMP/cross" --tool-root nowhere Go
  has "$output" "no directory 'nowhere'"
  run -2 raider --tool-runner '' Go
  run -2 raider --tool-root work Go
  [ "$(model_requests)" = 0 ]
}

@test "a runner that falls silent fails the run, but a slow command does not" {
  model_calls bash '{"command":"sleep 3"}'
  model_calls bash "{\"command\":\"kill -STOP \$(cat $TMP/runner.pid)\"}"

  RAIDER_RUNNER_TIMEOUT=2 run -1 --separate-stderr raider --json "${THERE[@]}" --dangerously-skip-permissions Go

  check '.[0] | .metrics.tool_calls == 2 and (.error | contains("has been silent"))'
}
