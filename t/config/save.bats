# What raider writes into a config file: saved flags, /model, and 'config migrate'.
# shellcheck disable=SC2154
load ../lib/common
load ../lib/config
load ../lib/rpc

go() {
  model_says ok
  run -0 --separate-stderr raider "$@" Go
}

save_model() {
  model_start
  rpc_start "${@:2}"
  rpc_send "{\"type\":\"prompt\",\"id\":1,\"content\":\"/model $1\"}"
  rpc_await reply
  rpc_end
}

@test "--claude, --openai and --skills are saved once, to .raider.yml where there is no file" {
  mkdir mine
  go --claude --openai --skills mine
  go --claude --codex --skills ./mine/

  [ "$(<.raider.yml)" = $'claude: true\nskills:\n- openai\n- mine' ]
}

@test "saving goes to the file in use, and keeps its comments, line ends and mode" {
  mkdir .raider mine
  printf '# Ours\r\nskills: # list\r\n  - openai # why\r\n\r\nopenai:\r\n  model: old # cheap\r\n' >.raider/config.yml
  chmod 640 .raider/config.yml

  go --skills mine
  save_model new

  printf '# Ours\r\nskills: # list\r\n  - openai # why\r\n  - mine\r\n\r\nopenai:\r\n  model: new # cheap\r\n' |
    cmp - .raider/config.yml
  [ "$(stat -c %a .raider/config.yml)" = 640 ]
  [ ! -e .raider.yml ]
}

@test "runs that save at the same time lose nothing" {
  local n pids=()
  echo '{"type":"message","role":"assistant","content":"ok"}' >script
  for n in {1..8}; do
    mkdir "s$n"
    RAIDER_REPLAY=script raider --no-session --skills "s$n" Go &
    pids+=($!)
  done
  wait "${pids[@]}"

  [ "$(grep -c '^- s' .raider.yml)" = 8 ]
}

@test "in a Claude Code project --claude saves nothing, and another saving keeps its settings read" {
  put .claude/settings.json '{"permissions":{"deny":["Bash"]}}'
  go --claude
  [ ! -e .raider.yml ]

  save_model new

  explain
  values_are permissions.deny '["Bash"]'
}

@test "nothing is saved through a symbolic link, or to the home file" {
  put "$TMP/outside/config.yml" '# theirs'
  ln -s "$TMP/outside/config.yml" .raider.yml
  go --openai --no-session
  has "$stderr" 'a symbolic link leads there'
  rm .raider.yml
  ln -s "$TMP/outside" .raider
  go --openai --no-session
  has "$stderr" 'a symbolic link leads there'
  [ "$(cat "$TMP"/outside/*)" = '# theirs' ]

  home_config '# mine'
  go --openai -r "$HOME"
  has "$stderr" 'holds for every project'
  [ "$(<"$HOME/.raider/config.yml")" = '# mine' ]
}

@test "saving and migrating neither cost a project its trust nor grant more" {
  put .raider.yml 'permissions: {allow: Read}'
  put "$TMP/skills/far.md" 'A skill from afar'
  raider trust
  put .claude/settings.json '{"permissions":{"allow":["Bash"]}}'

  go --claude --skills "$TMP/skills"
  raider config migrate

  explain
  values_are permissions.allow '["Read"]'
  check '.[0].skills | map(.name) == ["far"]'
}

@test "migrate moves both files with their modes, and keeps backups" {
  put .raider.yml '# mine' 'model: m'
  put .raider.md 'Be brief'
  chmod 600 .raider.yml
  chmod 666 .raider.md

  run -0 raider config migrate --dry-run
  has "$output" $'.raider.yml -> .raider/config.yml\n  backup: .raider.yml.bak\n  content: unchanged'
  [ ! -e .raider ]
  cd /
  run -0 raider config migrate -r "$ROOT"
  cd "$ROOT"

  [ "$(find . -type f | LC_ALL=C sort | xargs)" = './.raider.md.bak ./.raider.yml.bak ./.raider/.gitignore ./.raider/config.yml ./.raider/instructions.md' ]
  cmp .raider.yml.bak .raider/config.yml
  cmp .raider.md.bak .raider/instructions.md
  [ "$(stat -c %a .raider/config.yml .raider/instructions.md | xargs)" = '600 666' ]
  run -0 raider config migrate
  has "$output" 'Nothing to migrate'
}

@test "migrate leaves each api_key out, says where it was, and keeps the comments" {
  put .raider.yml '# top' 'api_key: sk-hush-1' 'default:' '  # the key' '  api_key: >' '    sk-hush-2' \
    '  model: m' 'groq:' '  api_key: sk-hush-3'

  run -0 raider config migrate

  has "$output" "'api_key' (line 2) is not copied"
  has "$output" "'default.api_key' (line 5)"
  has "$output" "'groq.api_key' (line 9)"
  lacks "$output" hush
  [ "$(<.raider/config.yml)" = $'# top\ndefault:\n  # the key\n  model: m\ngroq:' ]
  [ ! -e .raider/instructions.md ]
}

@test "migrate rewrites a file whose meaning would change, and says so" {
  put .raider.yml '# gone' 'api_key: &key sk-hush' 'groq: {api_key: *key, model: m}'

  run -0 raider config migrate

  has "$output" 'rewritten from its parsed content, without its comments'
  [ "$(<.raider/config.yml)" = $'---\ngroq:\n  model: m' ]
}

@test "migrate merges nothing: any obstacle is exit 1 with nothing written, also in a dry run" {
  local obstacle before
  for obstacle in 'put .raider/config.yml x' 'put .raider/instructions.md x' 'put .raider.yml.bak x' \
    'put .raider.md.bak x' 'put .raider x' "ln -s $TMPDIR .raider" "ln -sf $TMPDIR/x .raider.md" \
    "export HOME=$ROOT"; do
    rm -rf .raider*
    put .raider.yml 'model: m'
    put .raider.md Text
    $obstacle
    before=$(find "$ROOT" "$TMPDIR" | sort)

    run -1 raider config migrate --dry-run
    run -1 raider config migrate

    has "$output" 'cannot migrate'
    [ "$(find "$ROOT" "$TMPDIR" | sort)" = "$before" ]
  done
}

@test "a step of migrate that fails leaves its legacy file in use" {
  put .raider.yml 'model: m'
  head -c 5000 /dev/zero | tr '\0' x >.raider.md

  run -1 bash -c 'trap "" XFSZ; ulimit -f 2; raider config migrate | cat; exit "${PIPESTATUS[0]}"'

  has "$output" 'cannot write'
  [ -f .raider.md ]
  [ "$(find .raider -type f | LC_ALL=C sort | xargs)" = '.raider/.gitignore .raider/config.yml' ]
}

@test "migrate: a broken file is exit 3; a further word or a machine format is exit 2" {
  put .raider.yml 'a: [b'
  run -3 raider config migrate
  has "$output" '.raider.yml:2:'
  run -2 raider config migrate now
  run -2 raider config migrate --json
  [ ! -e .raider ]
}
