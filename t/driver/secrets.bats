# Secret files and secret variables stay on the machine unless somebody says otherwise.
# shellcheck disable=SC2154,SC2016
load ../lib/common
load ../lib/config

# verdicts [OPTION...] <<< lines of VERDICT TOOL PATH_OR_COMMAND
verdicts() {
  local verdict tool subject arguments
  while read -r verdict tool subject; do
    case $tool in
    bash) arguments="{\"command\":\"$subject\"}" ;;
    write_file) arguments="{\"path\":\"$subject\",\"content\":\"\"}" ;;
    *) arguments="{\"path\":\"$subject\"}" ;;
    esac
    has "$subject: $(raider "$@" permissions check "$tool" "$arguments")" "$subject: $verdict: " || return
  done
}

@test "a secret file asks in every mode but bypass, and its examples do not" {
  ln -s .env settings
  verdicts --allow Read <<'END'
ask read_file .env
ask read_file svc/.env.production
ask read_file settings
ask read_file deploy/id_ed25519
ask read_file tls.key
ask read_file .npmrc
ask read_file .git/config
ask read_file .raider/checkpoints/objects/0a
ask read_file infra/terraform.tfstate.backup
allow read_file .env.example
allow read_file .env.local.template
allow read_file deploy/id_ed25519.pub
allow read_file .env/bin/activate
allow read_file environment.py
allow read_file .raider/config.yml
END
  verdicts --permission-mode plan <<<'ask read_file .env'
  verdicts --permission-mode auto <<<'ask read_file .env'
  verdicts --dangerously-skip-permissions <<<'allow read_file .env'
  verdicts -r "$HOME" <<<$'ask read_file .ssh/config\nask read_file .raider/config.yml'
}

@test "only an allow rule that names the file lifts the question" {
  verdicts --allow 'Read(**)' --allow 'Read(svc/**)' <<<'ask read_file svc/.env'
  verdicts --allow 'Read(.env*)' <<<$'allow read_file svc/.env.test\nask read_file .npmrc'
  verdicts -r "$HOME" --allow 'Read(~/.ssh/**)' <<<'allow read_file .ssh/config'
  has "$(raider permissions check read_file '{"path":"a/.env"}')" "--allow 'Read(./a/.env)'"
  verdicts --allow 'Read(./a/.env)' <<<$'allow read_file a/.env\nask read_file .env'
}

@test "a hook's allow does not lift it, and a yes lets one search see the file" {
  put .env 'A=hidden-mark'
  executable "$TMP/yes" <<<$'#!/bin/sh\necho \'{"hookSpecificOutput":{"permissionDecision":"allow"}}\''
  home_config "hooks: {PreToolUse: [{hooks: [{command: $TMP/yes}]}]}"
  model_calls read_file '{"path":".env"}'
  model_says ok
  model_calls grep '{"pattern":"A=","output_mode":"content"}'
  model_says ok

  run -0 raider Go
  has "$(model_heard 1)" "'.env' may hold secrets"
  run -0 raider --allow 'Read(.env)' Go
  has "$(model_heard 3)" hidden-mark
}

@test "the read-only list reads no secret, named or come across" {
  git init -q
  put src/a.json '{}'
  verdicts --permission-mode auto <<<$'allow bash grep -r x .\nallow bash git remote -v'
  put .env 'A=1'
  verdicts --permission-mode auto <<'END'
ask bash cat .env
ask bash grep -r A .
ask bash rg --hidden A
ask bash git show HEAD:.env
ask bash jq -n env
ask bash jq -n '$ENV.A'
allow bash ls -l .env
allow bash rg A
allow bash grep -r A src
allow bash git diff
allow bash jq .key src/a.json
allow bash jq .env.name src/a.json
END
  verdicts --allow 'Bash(cat:*)' <<<'ask bash cat .env'
  verdicts --allow 'Bash(cat .env)' <<<'allow bash cat .env'
  verdicts --permission-mode auto --allow 'Read(.env)' <<<$'allow bash cat .env\nallow bash grep -r A .'
  git add .env
  git remote add origin https://me:password@example.com/r
  verdicts --permission-mode auto <<<$'ask bash git diff\nask bash git remote -v'
}

@test "git's reading commands ask if they could show a secret that was removed" {
  git init -q
  git config user.name A && git config user.email a@example.invalid
  put sub/.env 'A=1'
  git add sub && git commit -qm First
  git rm -q sub/.env
  verdicts --permission-mode auto <<<'ask bash git diff --cached'
  git commit -qm Second

  verdicts --permission-mode auto <<'END'
ask bash git show
ask bash git log -p -1
ask bash git diff HEAD~
ask bash git grep A HEAD~
ask bash git grep -eA HEAD~
allow bash git diff HEAD -- src
allow bash git grep A
allow bash git log --stat
END
  verdicts --permission-mode auto --allow 'Read(.env)' <<<'allow bash git show'
}

@test "limit: a removed secret is looked for in the newest 2,000 commits" {
  git init -q
  commits() {
    for n in $(seq "$1" "$2"); do
      printf 'commit refs/heads/x\ncommitter A <a@example.invalid> %d +0000\ndata 0\n%b' "$n" "${3-}"
    done
  }
  { commits 1 1 'M 644 inline .env\ndata 0\n' && commits 2 2 'D .env\n' && commits 3 2001; } |
    git fast-import --quiet
  verdicts --permission-mode auto <<<'ask bash git show x'
  commits 2002 2002 'from refs/heads/x^0\n' | git fast-import --quiet
  verdicts --permission-mode auto <<<'allow bash git show x'
}

@test "limit: a read-only search of more than 200,000 entries asks" {
  mkdir many
  touch many/0
  /usr/bin/python3 -c 'import os
for i in range(1, 200_000):
    os.link(f"many/{i - 1 - (i - 1) % 50_000}", f"many/{i}") if i % 50_000 else open(f"many/{i}", "w").close()'
  verdicts --permission-mode auto <<<$'allow bash grep -r x many\nask bash grep -r x .'
}

@test "a change to a secret file, a start-up file or ~/.ssh asks where edits run unasked" {
  put .env 'A=1'
  verdicts --permission-mode acceptEdits <<<$'ask write_file .env\nallow write_file .env.new'
  put dotfiles/shell 'PS1=x'
  ln -s "$ROOT/dotfiles/shell" "$HOME/.zshrc"
  verdicts --permission-mode auto <<<$'ask write_file dotfiles/shell\nallow write_file dotfiles/other'
  verdicts --permission-mode acceptEdits --allow Edit -r "$HOME" <<'END'
ask write_file .bashrc
ask write_file .config/fish/config.fish
ask write_file .ssh/authorized_keys
allow write_file notes.txt
END
}

@test "secret variables are redacted, and commands still get them" {
  home_config 'env: {APP_SECRET: mark-4-0123456789}'
  model_calls bash '{"command":"env | tee seen; echo postgres $GITHUB_TOKEN"}'
  model_says ok

  GITHUB_TOKEN=mark-1-0123456789 AWS_SECRET_ACCESS_KEY=/mark-2-0123456789 PGPASSWORD=postgres \
    DATABASE_URL=postgres://me:mark-3-0123456789@db/app MAX_TOKENS=123456789 TOKEN_FILE=run/token-0123 \
    run -0 raider --events --allow Bash Go

  lacks "$output$(cat .raider/sessions/*.jsonl "$MODEL"/*.json)" mark-
  for part in 'PGPASSWORD=[redacted key]' 'postgres://me:[redacted key]@db/app' \
    'postgres [redacted key]' MAX_TOKENS=123456789 TOKEN_FILE=run/token-0123; do
    has "$(model_heard 1)" "$part"
  done
  [ "$(grep -c mark- seen)" = 4 ]
}

@test "migrate leaves ignored what was ignored, and the key of its backup stays redacted" {
  git init -q
  put .gitignore .raider.yml
  put 'a [b]/.raider.yml' 'api_key: sk-hidden-mark-0123' 'env: {A: b}'
  put 'a [b]/.raider.md' 'Shared'
  cd 'a [b]'

  run -0 raider config migrate

  [ "$(git ls-files -o --exclude-standard | xargs)" = ".raider.md.bak .raider/instructions.md" ]
  model_calls bash '{"command":"cat .raider.yml.bak"}'
  model_says ok
  run -0 raider --dangerously-skip-permissions Go
  has "$(model_heard 1)" 'api_key: [redacted key]'
}
