# Who may discard a worktree that holds changes.
load ../lib/common
load ../lib/undo
load ../lib/rpc

setup() {
  common_setup
  work_tree
  TREE=$ROOT/.raider/worktrees/fix
  model_calls enter_worktree '{"name":"fix"}'
  model_calls write_file '{"path":"draft","content":"work"}'
  for _ in 1 2; do model_calls exit_worktree '{"action":"remove","discard_changes":true}'; done
  model_says ok
}

@test "the model alone cannot" {
  raider -n --permission-mode acceptEdits --allow ExitWorktree Go

  has "$(model_heard 4)" "nobody can be asked"
  [ "$(<"$TREE/draft")" = work ]
}

@test "the person sees what would go, and can" {
  rpc_start --permission-mode acceptEdits
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await permission.asked
  check 'map(select(.type == "permission.asked"))[0].reason | contains("draft")' "$EVENTS"
  [ -e "$TREE/draft" ]

  rpc_send '{"type":"answer","call":"c4","answer":"once"}'
  rpc_await run.finished
  rpc_end

  [ ! -e "$TREE" ]
}
