# Users' own executables as tools.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/limits

# tool PATH DESCRIPTION_JSON SCRIPT
tool() {
  printf '#!/bin/sh\n[ "$1" = --describe ] && exec echo '"'%s'"'\n%s\n' "$2" "$3" | executable "$1"
}

@test "the shell tool of the manual counts words" {
  executable word_count <<'SH'
#!/bin/sh
[ "$1" = --describe ] && exec echo '{"name":"word_count","description":"Count the words in a file",
  "effect":"read","paths":["path"],
  "parameters":{"type":"object","properties":{"path":{"type":"string"}},"required":["path"]}}'
wc -w < "$(jq -r .path)"
SH
  echo "one two three" >text
  echo secret >"$TMP/outside"
  model_calls word_count '{"path":"text"}'
  model_calls word_count '{"path":"missing"}'
  model_calls word_count '{"path":"../outside"}'
  model_calls word_count '{}'
  model_calls no_such_tool '{}'
  model_says ok

  run -0 --separate-stderr raider --stream-json --tool word_count Count

  check 'map(select(.type == "tool.result").ok) == [true, false, false, false, false]'
  [ "$(model_heard 1)" = 3 ]
  has "$(model_heard 2)" missing
  has "$(model_heard 3)" "outside the root"
  has "$(model_heard 4)" "'path' is missing"
  has "$(model_heard 5)" word_count
}

@test "the first of a name wins: --tool, RAIDER_TOOL_PATH, the home, the built-in" {
  tool "$HOME/.raider/tools/x" '{"name":"grep"}' 'echo home'
  tool "$TMP/path/x" '{"name":"grep"}' 'echo path'
  tool "$TMP/x" '{"name":"grep"}' 'echo flag'

  [ "$(raider tool grep)" = home ]
  export RAIDER_TOOL_PATH=$TMP/none:$TMP/path
  [ "$(raider tool grep)" = path ]
  [ "$(raider tool grep --tool "$TMP/x")" = flag ]
  [ "$(raider tool | grep -c '^grep ')" = 1 ]
}

@test "RAIDER_EXEC_PATH swaps a built-in" {
  tool "$TMP/exec/raider-tool-bash" '{"name":"bash"}' 'echo swapped'

  RAIDER_EXEC_PATH=$TMP/exec run -0 raider tool bash

  [ "$output" = swapped ]
}

@test "a broken tool is exit 2 if it was named, and a warning if it was found" {
  tool "$HOME/.raider/tools/broken" 'not json' ''

  run -0 --separate-stderr raider tool
  has "$stderr" "tools/broken"
  has "$output" read_file

  run -2 raider --tool "$HOME/.raider/tools/broken" Hi
  has "$output" "not valid JSON"
}

@test "raider tool fails with the tool, and names bad arguments" {
  run -1 --separate-stderr raider tool read_file <<<'{"path":"missing"}'
  [ -z "$output" ]
  has "$stderr" missing

  run -2 raider tool read_file <<<'{"path":[]}'
  has "$output" "'path' must be of type string"
}

@test "raider tool can edit a file" {
  echo old >file

  run -0 raider tool edit_file <<<'{"path":"file","old_string":"old","new_string":"new"}'

  [ "$(<file)" = new ]
}

@test "neighbouring reads run at the same time, and results keep the model's order" {
  mkfifo meeting
  tool listen '{"name":"listen","effect":"read"}' 'cat meeting'
  tool speak '{"name":"speak","effect":"read"}' 'echo heard > meeting; echo spoke'
  model_calls listen '{}' speak '{}'
  model_says ok

  run -0 --separate-stderr raider --stream-json --tool listen --tool speak Go

  check 'map(select(.type == "tool.result") | .call + .content[:5]) == ["c1heard", "c2spoke"]'
}

@test "a tool that can change things starts only once its call is in the journal" {
  tool peek '{"name":"peek"}' 'grep -c tool.call .raider/sessions/*.jsonl'
  model_calls peek '{}' peek '{}'
  model_says ok

  run -0 --separate-stderr raider --stream-json --dangerously-skip-permissions --tool peek Go

  check 'map(select(.type == "tool.result").content | tonumber) == [1, 2]'
}

@test "a signal during a description is not blamed on the tool" {
  executable "$HOME/.raider/tools/slow" <<<$'#!/bin/sh\n: >"$HOME/asked"\nexec sleep 300'
  model_start
  start raider Go 2>"$TMP/errors"
  eventually test -e "$HOME/asked"
  kill -INT "$pid"
  eventually is_gone "$pid"
  lacks "$(<"$TMP/errors")" "was killed"
}

@test "limit: a worktree's name, an agent's description, and what a tool says of itself" {
  capped
  git init -q && git -c user.name=T -c user.email=t@example.invalid commit -qm Start --allow-empty
  scripts 'call("enter_worktree"; {name: ("x" * (65, 64))})'
  run -0 --separate-stderr raider --events --permission-mode acceptEdits Go
  check 'map(select(.type == "tool.result").ok) == [false, true]'

  mkdir .raider/agents
  printf -- '---\ndescription: %s\n---\nText' "$(bytes 1001)" >.raider/agents/long.md
  run -0 raider config explain --json
  check '.[0].agents[0].description | length == 1000 and endswith("...")'

  { echo '{"name":"big"}' && bytes $(((1 << 20) - 14)) ' '; } >description
  executable big <<<$'#!/bin/sh\ncat description'
  refuses 2 "cannot use the tool" raider --tool big Go
  truncate -s 1M description
  run -0 raider --tool big Go
}

# own_tool NAME SCRIPT [MORE_MEMBERS]
own_tool() {
  executable "$HOME/.raider/tools/own" <<SH
#!/bin/sh
[ "\$1" = --describe ] &&
  exec echo '{"name":"$1","description":"A test","effect":"read","parameters":{"type":"object"}${3:+,$3}}'
$2
SH
}

@test "limit: any tool's name, context, output and result" {
  capped
  own_tool "$(bytes 65)" :
  run raider tool
  has "$output" "1 to 64"

  own_tool own "head -c 120001 /dev/zero | tr '\0' x"
  refuses 0 truncated use own {}
  own_tool own "head -c $(((16 << 20) + 1)) /dev/zero | tr '\0' x"
  refuses 1 "printed more than 16 MiB" use own {}
  own_tool own "{ printf '<'; head -c 65536 /dev/zero | tr '\0' x; } >&2; exit 1"
  refuses 1 "own: xxx" use own {}

  jq -nc '{type: "tool.call", call: "c1", name: "glob", context: {a: ("x" * 131072)}}' >call
  refuses 0 "'RAIDER_CONTEXT' has 128 KiB or more" raider-supervise <call
}

@test "limit: notifications that wait" {
  capped
  jq -nc '{type: "job.notice", content: ("x" * 30001)}, (range(2; 1002) | {type: "job.notice", content: "\(.)"}),
    {type: "tool.result", content: ""}' >records
  own_tool own 'cat records' '"protocol":"jsonl"'
  scripts 'call("own"; {})'

  run -0 raider --events Go

  check 'map(select(.notification).content)[0] | test("truncated") and endswith("\n1000")'
}
