# Worktrees, through git itself.
load ../lib/common
load ../lib/schema
load ../lib/agents

setup() {
  common_setup
  git config --global user.name Test
  git config --global user.email test@example.invalid
  git init -q
  echo main >file
  echo "*.env" >.gitignore
  git add . && git commit -qm Start
  TREE=$ROOT/.raider/worktrees/fix
}

edits() { raider --stream-json --permission-mode acceptEdits "$@"; }

@test "tools move into the worktree, the main checkout is closed to edits, and changes are kept" {
  model_calls enter_worktree '{"name":"fix"}'
  model_calls write_file '{"path":"new","content":"needle"}' write_file "{\"path\":\"$ROOT/stray\",\"content\":\"\"}"
  model_calls grep '{"pattern":"needle"}'
  model_says ok

  run -0 --separate-stderr edits Go

  [ "$(<"$TREE/new")" = needle ]
  [ "$(model_heard 3)" = new:1:needle ]
  [ "$(git -C "$TREE" branch --show-current)" = worktree-fix ]
  lacks "$(git status --porcelain -uall)" fix
  check 'any(.type == "permission.denied" and .by == "worktree")'
  check 'map(select(.type | startswith("worktree.")) | [.created, .removed, .reason]) == [[true, null, null], [null, false, "session_end"]]'
  has "$stderr" "kept the worktree '$TREE'"
  fits_schema stream
}

@test "an unchanged worktree goes at the end, with its branch and its included files" {
  echo secret >local.env
  echo other >other.env
  echo local.env >.worktreeinclude
  model_calls enter_worktree '{}'
  model_calls list_files '{"path":"."}'
  model_says ok

  run -0 edits Go

  has "$(model_heard 2)" local.env
  lacks "$(model_heard 2)" other.env
  [ "$(git worktree list | wc -l)$(git branch | wc -l)" = 11 ]
}

@test "removal first names what exists nowhere else: files, ignored files and commits" {
  model_calls enter_worktree '{"name":"fix"}'
  model_calls bash '{"command":"git commit -q --allow-empty -m Lonely; touch draft only.env"}'
  for _ in 1 2; do model_calls exit_worktree '{"action":"remove","discard_changes":true}'; done
  model_calls bash '{"command":"pwd"}'
  model_says ok

  run -0 raider --dangerously-skip-permissions Go

  for thing in draft only.env Lonely; do has "$(model_heard 3)" "$thing"; done
  [ ! -e "$TREE" ]
  [ "$(model_heard 5)" = "$ROOT" ]
}

@test "a foreign worktree takes a yes, and is never removed" {
  git worktree add -q "$TMP/foreign"
  model_calls enter_worktree "{\"path\":\"$TMP/foreign\"}"
  model_says ok
  model_calls enter_worktree "{\"path\":\"$TMP/foreign\"}" exit_worktree '{"action":"remove"}'
  model_says ok

  run -0 --separate-stderr edits Go
  check 'any(.type == "permission.denied") and all(.type != "worktree.entered")'

  run -0 raider --dangerously-skip-permissions Go
  has "$(model_heard 3)" "can only be kept"
  [ -e "$TMP/foreign/file" ]
}

@test "a bad name, a plain folder and a shipped symlink are refused" {
  mkdir .raider "$TMP/outside"
  ln -s "$TMP/outside" .raider/worktrees
  model_calls enter_worktree '{"name":"../up"}' enter_worktree "{\"path\":\"$TMP/outside\"}" enter_worktree '{"name":"fix"}'
  model_says ok

  run -0 --separate-stderr edits Go

  check 'map(select(.type == "tool.result").ok) == [false, false, false]'
  [ -z "$(ls -A "$TMP/outside")" ]
}

@test "an isolated agent's worktree stays only if it changed" {
  model_calls agent "$(spawns Idle '{"isolation":"worktree"}')"
  model_says nothing
  model_calls agent "$(spawns Busy '{"isolation":"worktree"}')"
  model_calls write_file '{"path":"made","content":"x"}'
  model_says made
  model_says ok

  run -0 --separate-stderr edits Parent

  check 'map(select(.type == "agent.finished").worktree_kept) == [false, true]'
  check 'all(.[] | select(.type == "agent.started"); .branch | startswith("worktree-agent-"))'
  [ ! -e made ]
  lacks "$(git worktree list --porcelain)" locked
  [ -e "$(last_heard Parent | sed -n 's/^worktreePath: //p')/made" ]
  fits_schema stream
}

# isolated_agents COMMAND...: each runs its command in a worktree of its own, and then waits
isolated_agents() {
  local calls=() n
  for ((n = 1; n <= $#; n++)); do
    calls+=(agent "$(spawns "Child$n" '{"isolation":"worktree"}')")
    for_prompt "Child$n" model_calls bash "{\"command\":\"${!n}; touch $TMP/busy$n; sleep 300\"}"
  done
  for_prompt Parent model_calls "${calls[@]}"
  start raider --dangerously-skip-permissions Parent 2>"$TMP/err"
  for ((n = 1; n <= $#; n++)); do eventually test -e "$TMP/busy$n"; done
}

@test "an agent's worktree is locked while it works; after SIGTERM only a changed one stays" {
  isolated_agents true "touch made"
  run ! git worktree remove --force .raider/worktrees/agent-1-*
  has "$output" locked

  kill -TERM "$pid"
  wait "$pid" || true

  local kept=("$ROOT"/.raider/worktrees/*)
  [ "${#kept[@]}$(git branch | wc -l)" = 12 ]
  [ -e "${kept[0]}/made" ]
  has "$(<"$TMP/err")" "kept the worktree '${kept[0]}'"
  lacks "$(git worktree list --porcelain)" locked
}

@test "the worktree of an agent that was killed goes when raider exits" {
  isolated_agents true
  for_prompt Parent model_says ok

  kill -KILL "$(pgrep -P "$pid" -x raider)"
  wait "$pid"

  [ "$(git worktree list | wc -l)" = 1 ]
}

@test "kill -9 of raider leaves an agent's worktree, but not its lock" {
  isolated_agents true
  local child
  child=$(pgrep -P "$pid" -x raider)

  kill -KILL "$pid"
  eventually is_gone "$child"

  git worktree remove .raider/worktrees/agent-1-*
}

@test "plan mode resumes no isolated agent" {
  model_calls agent "$(spawns Child '{"isolation":"worktree"}')"
  for _ in 1 2; do model_says ok; done
  edits Parent
  model_calls send_message '{"to":"agent_1","message":"More"}'
  model_says ok

  run -0 raider --continue --permission-mode plan Again

  has "$(model_heard 4)" "plan mode makes no worktree"
}
