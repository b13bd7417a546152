# The settings, hooks and config that a command in the sandbox can neither change nor create.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/config
load ../lib/rpc
load ../lib/sandbox

setup() { bubblewrap_setup; }

refused() { find . -name '*.refused*' -printf '%P\n' | LC_ALL=C sort | xargs; }

@test "settings can be neither changed nor created, and neither can what an Edit rule denies" {
  mkdir -p sub/.claude db
  echo '{}' >sub/.claude/settings.json
  commands 'echo x >sub/.claude/settings.json' 'mv sub moved' 'mkdir -p .claude; touch .claude/settings.json' \
    'mkdir -p .raider; touch .raider/config.yml' 'echo {} >.mcp.json' 'touch db/x' 'touch sub/x && mv sub/x .'

  results_are "false false false false false false true" --deny 'Edit(db/**)'

  [ "$(find . -mindepth 1 -maxdepth 1 -printf '%f\n' | sort | xargs)" = ".mcp.json.refused db sub x" ]
}

@test "settings cannot be created in a subfolder either" {
  mkdir ../more
  home_config "permissions: {additional_directories: [$TMP/more]}"
  commands 'mkdir -p a/.claude && echo {} >a/.claude/settings.json' \
    'mkdir -p /tmp/b/c/.raider && touch /tmp/b/c/.raider/config.yml && mv /tmp/b .' \
    'touch a/.mcp.json a/.raider.yml && chmod 555 a' 'mkdir d && ln -s ../a/.claude.refused d/.claude' \
    'mkdir ../more/e && touch ../more/e/.mcp.json' 'rm -r b'

  results_are "false false false false false true"

  [ "$(refused)" = "a/.claude.refused a/.mcp.json.refused a/.raider.yml.refused d/.claude.refused" ]
  [ "$(ls -A ../more/e)" = .mcp.json.refused ]
  has "$(results)" "no command write '$ROOT/a/.claude', so that is now '.claude.refused'"
}

@test "a command that is cut off leaves no settings" {
  model_calls bash '{"command":"mkdir a && touch a/.mcp.json && kill -KILL $PPID"}'
  model_says ok

  results_are false

  [ "$(ls -A a)" = .mcp.json.refused ]
}

@test "a checkout brings the settings that were committed before, and no others" {
  repository
  git checkout -qb other
  put pkg/.claude/settings.json '{}'
  ln -s ../skills pkg/.claude/skills
  git add -A && git commit -qm Second && git checkout -q main
  commands 'git checkout -q other' 'git worktree add -q tree' \
    'mkdir new && echo [] >new/.mcp.json && git add new && git commit -qm Third' 'git checkout -q new'

  results_are "true true false false"

  [[ -e pkg/.claude/settings.json && -e tree/pkg/.claude/settings.json ]]
  [ "$(refused)" = "new/.mcp.json.refused new/.mcp.json.refused-2" ]
}

@test "a test's own settings, and the sessions of a raider in a subfolder, are left alone" {
  commands 'mkdir -p case/.claude && touch case/.claude/settings.json && rm -r case' \
    'mkdir -p sub/.raider/sessions cache && touch sub/.raider/{.gitignore,sessions/1.jsonl} cache/.git'

  results_are "true true"

  [ -z "$(refused)" ]
}

@test "git does not stumble over the folders that stand in for missing settings" {
  repository
  commands 'touch new && git stash -qu && touch other && git clean -fdq'

  results_are true

  [ "$(ls -A)" = .git ]
}

@test "a .git file that a command writes opens no other repository" {
  git init -q ../other
  commands "echo gitdir: $TMP/other/.git >.git" 'git init -q && git add -A' \
    "touch $TMP/other/.git/planted"

  results_are "false true false"
}

@test "a new repository, at the top or below, keeps no hooks and no commands in its config" {
  local plant='git config core.fsmonitor ./x && touch .git/hooks/pre-commit'
  commands "git init -q && $plant" "git init -q sub && cd sub && git remote add origin ../x && $plant"

  results_are "false false"

  [ "$(git -C sub config --get-regexp 'url|fsmonitor')" = "remote.origin.url ../x" ]
  [ "$(refused)" = ".git/config.refused .git/hooks.refused sub/.git/config.refused sub/.git/hooks.refused" ]
}

@test "no other part of a repository that a command makes can name a command" {
  repository
  git config extensions.worktreeConfig true
  commands 'mkdir late && touch late/.git' 'rm late/.git && git init -q late && git -C late config pager.fetch x' \
    'git worktree add -q one && git -C one config --worktree core.fsmonitor x' \
    'git worktree add -q two && echo "$PWD/late/.git" >.git/worktrees/two/commondir' \
    'git init -q --bare .git/modules/sm && touch .git/modules/sm/hooks/post-checkout' \
    'touch late/.git/hooks/pre-commit' 'git -C late config core.worktree ~' \
    'touch late/x.pem && ln -sf ../x.pem late/.git/config'

  results_are "true false false false false false false false"

  [ "$(refused)" = "$(echo .git/{modules/sm/hooks,worktrees/one/config.worktree,worktrees/two/commondir}.refused \
    late/.git/{config.refused,config.refused-{2,3},hooks.refused})" ]

  commands 'git init -q --bare ../.git/modules/up && touch ../.git/modules/up/hooks/post-checkout'
  mkdir sub
  results_are false --root sub
  [ -e .git/modules/up/hooks.refused ]
}

@test "a repository that a command has made can be set up, moved and removed by the next" {
  git config --global protocol.file.allow always
  mkdir ../library ../upstream
  (cd ../library && repository && cd ../upstream && git init -q && git submodule -q add ../library && repository)
  repository
  commands 'git clone -q --no-tags --sparse --recurse-submodules ../upstream copy && git worktree add -q tree' \
    'git -C copy config commit.gpgsign false && git -C copy remote add other ../x' 'mv copy moved' \
    'rm -rf moved && git worktree remove tree'

  results_are "true true true true"

  [[ $(ls -A) == .git && ! -e .git/worktrees ]]
}

@test "what a background process creates is taken back, and what an approved edit creates stays" {
  local plant='git init -q r && git -C r config core.fsmonitor x; mkdir s; touch s/.mcp.json .raider.yml'
  mkfifo ../first ../second
  model_calls bash "$(jq -nc --arg plant "$plant" '{run_in_background: true,
    command: "cat ../first; \($plant); touch planted; cat ../second; touch s/.raider.yml again; sleep 300"}')"
  model_says ok
  model_calls write_file '{"path":"mine/.mcp.json","content":"{}"}' bash '{"command":"true"}'
  model_says ok
  rpc_start --permission-mode sandboxed
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await tool.result
  echo >../first
  eventually test -e planted
  rpc_await run.finished
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await permission.asked
  rpc_send "$(jq -c 'select(.type == "permission.asked") | {type: "answer", call, answer: "once"}' "$EVENTS")"
  rpc_await run.finished 2
  echo >../second
  eventually test -e again
  rpc_end

  [ "$(refused)" = ".raider.yml.refused r/.git/config.refused s/.mcp.json.refused s/.raider.yml.refused" ]
  has "$(<"$EVENTS")" "no command write '$ROOT/s/.mcp.json'"
}

@test "what a process that a command left behind creates is taken back too" {
  commands '(until [ -e go ]; do sleep 0.02; done; mkdir s; touch s/.mcp.json; touch planted) &>/dev/null &'
  rpc_start --permission-mode sandboxed
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await run.finished
  touch go
  eventually test -e planted
  rpc_end

  [ "$(refused)" = s/.mcp.json.refused ]
}

@test "what an approved command creates outside stays, also beside a sandboxed process" {
  repository
  git config extensions.worktreeConfig true
  mkfifo ../go
  local outside='git init -q dep && touch dep/.mcp.json dep/.git/hooks/pre-commit &&
    git -C tree config --worktree core.pager less && echo >../go && while [ -e .claude ]; do sleep 0.02; done'
  model_calls bash '{"command":"git worktree add -q tree"}' bash '{"command":"cat ../go","run_in_background":true}' \
    bash "$(jq -nc --arg command "$outside" '{$command, outside_sandbox: "it installs"}')" bash '{"command":"true"}'
  model_says ok
  model_says ok
  rpc_start --permission-mode sandboxed
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await permission.asked
  rpc_send '{"type":"answer","call":"c3","answer":"once"}'
  rpc_await run.finished
  rpc_end

  [[ -z $(refused) && -e dep/.mcp.json && $(git -C tree config core.pager) == less ]]
}

@test "hooks and settings that were there before stay when a command brings them into sight" {
  repository
  git clone -q --bare . served.git
  git init -q node_modules/dep
  put served.git/hooks/post-receive
  put node_modules/dep/.git/hooks/pre-commit
  put node_modules/dep/.claude/settings.json '{}'
  git init -q --bare payload
  put payload/hooks/post-checkout
  mkdir -m 1700 .claude
  commands 'git -C served.git worktree add -q ../tree main' 'mv node_modules/dep dep' 'mkdir r && mv payload r/.git'

  results_are "true true false"

  [[ $(refused) == r/.git/hooks.refused && $(stat -c %a .claude) == 1700 ]]
}

@test "a repository that cannot be read neither stops commands nor costs the user's settings" {
  ((EUID != 0)) || skip "root can read all"
  repository
  put .mcp.json '{}'
  git init -q closed && chmod 0 closed/.git
  model_calls bash '{"command":"sleep 300 >/dev/null 2>&1 &"}' bash '{"command":"mkdir -m0 .git/modules"}' bash '{"command":"true"}'
  model_says ok

  results_are "true false false"

  chmod 700 closed/.git .git/modules
  [ -z "$(refused)" ]
}
