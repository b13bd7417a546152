# What the REPL shows of hooks, MCP servers, worktrees, cost and turns that start by themselves.
load ../lib/common
load ../lib/hooks
load ../lib/mcp
load ../lib/terminal

@test "each event gets one line, a quick hook none, and a turn its cost" {
  git init -q && git -c user.name=T -c user.email=t@example.invalid commit -qm Start --allow-empty
  mkdir "$HOME/.raider"
  printf 'mcp:\n  good: %s\n  bad: {command: "false"}\n' "$(stdio_entry)" >"$HOME/.raider/config.yml"
  hook UserPromptSubmit true
  hook PreToolUse 'exit 2' '{}' LS
  hook Stop 'exit 1'
  model_calls enter_worktree '{"name":"fix"}' list_files '{"path":"."}'
  model_says Done.
  repl --allow EnterWorktree -o input_price=1000 -o output_price=2000

  enters Go
  shows 'tokens 20 in, 10 out · $0.0400'
  enters /clear
  shows "left and removed the worktree"

  has "$(screen)" "MCP server good offers 10 tools"
  has "$(screen)" "on branch worktree-fix"
  has "$(screen)" "PreToolUse hook objected"
  lacks "$(screen)" UserPromptSubmit
  [ "$(screen | grep -c 'MCP server.*bad')" = 1 ]
  [ "$(screen | grep -c 'Stop hook')" = 1 ]
}

@test "a job's prompt starts a turn once the REPL is idle, and is no command" {
  executable "$TMP/timer" <<'EOF'
#!/bin/sh
[ "$1" = --describe ] && exec echo '{"name":"timer","description":"d","parameters":{},"effect":"none","protocol":"jsonl"}'
echo '{"type":"job.prompt","id":"cron_1","content":"/clear"}'
echo '{"type":"tool.result","status":"succeeded","content":"set"}'
EOF
  model_calls timer '{}'
  model_says Set.
  model_says Woken.
  repl --tool "$TMP/timer"

  enters Go
  shows Woken.

  has "$(screen)" "» scheduled: /clear"
  [ "$(heard 2)" = /clear ]
}
