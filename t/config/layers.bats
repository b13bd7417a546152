# The layers of the configuration, and 'config explain'.
# shellcheck disable=SC2016,SC2154
load ../lib/common
load ../lib/config
load ../lib/limits

@test "each layer beats the one before: home, its sections, the project, its sections, -o, a flag" {
  explain -e openai
  value_is model '"gpt-6-luna"' default
  home_config 'model: a'
  explain -e openai
  value_is model '"a"' home
  home_config 'default: {model: b}' 'model: a'
  explain -e openai
  value_is model '"b"' 'home default:'
  home_config 'openai: {model: c}' 'default: {model: b}' 'groq: {model: x}'
  explain -e openai
  value_is model '"c"' 'home openai:'
  put .raider.yml 'model: d'
  explain -e openai
  value_is model '"d"' .raider.yml
  put .raider.yml 'openai: {model: e}' 'model: d'
  explain -e openai
  value_is model '"e"' '.raider.yml openai:'
  export RAIDER_MODEL=f
  explain -e openai
  value_is model '"f"' 'env RAIDER_MODEL'
  explain -e openai -o model=g
  value_is model '"g"' -o
  explain -e openai -m h -o model=g
  value_is model '"h"' -m
  check '.[0].values[] | select(.key == "model") | .overrides | length == 6 and .[-1] == "-o"'
  check '.[0].ignored == [{key: "groq.model", place: "~/.raider/config.yml:3", reason: "it is for the engine groq"}]'
}

@test "the engine: -e, -o engine=, the file, the first key that is set, anthropic" {
  explain
  value_is engine '"anthropic"' default
  export GROQ_API_KEY=gsk-0123456789 GEMINI_API_KEY=gem-0123456789
  explain
  value_is engine '"groq"' 'env GROQ_API_KEY'
  put .raider.yml 'engine: Mistral' 'mistral: {engine: openai}'
  explain
  value_is engine '"mistral"' .raider.yml
  explain -o engine=deepseek
  value_is engine '"deepseek"' -o
  explain -o engine=deepseek -e ollama
  value_is engine '"ollama"' -e
}

@test "a run uses the files' engine, url, model, key and options" {
  model_says ok
  unset RAIDER_ENGINE RAIDER_MODEL RAIDER_URL
  home_config 'temperature: 0.5' 'openai:' '  api_key: sk-home-0123456789'
  put .raider/config.yml 'engine: openai' "url: $MODEL_URL/v1" 'model: 3.10'

  OPENAI_API_KEY=sk-environment run -0 raider --trust Go

  check '.[0] | .model == "3.10" and .temperature == 0.5' "$MODEL/0.json"
  [ "$(key_sent 0)" = "Bearer sk-home-0123456789" ]
}

@test "a key or url for one engine never serves another" {
  model_says ok
  home_config 'engine: anthropic' 'api_key: sk-ant-0123456789' 'url: https://gateway.example' \
    'groq: {api_key: gsk-0123456789}'

  run -0 raider Go

  [ "$(key_sent 0)" = none ]
  unset RAIDER_URL
  explain
  values_are url '[]'
  explain -e groq
  value_is api_key '"(set)"' 'home groq:'
}

@test "-k beats the file's key, in a subagent too" {
  put .raider.yml 'api_key: sk-file-0123456789'
  model_calls agent '{"description":"Look","prompt":"Look"}'
  model_says seen
  model_says ok

  run -0 raider -k sk-flag-0123456789 Go

  check 'length == 3 and all(.authorization == "Bearer sk-flag-0123456789")' "$MODEL"/*.headers
}

@test "every api_key of every layer is a secret, also one that is not in use" {
  home_config 'api_key: sk-one-0123456789' 'groq: {api_key: sk-two-0123456789}'
  put .raider.yml 'api_key: sk-three-0123456789' 'opnai: {api_key: sk-four-0123456789}'
  model_calls bash '{"command":"cat .raider.yml ~/.raider/config.yml; echo copy=$COPY"}'
  model_says ok

  COPY=sk-two-0123456789 run -0 raider --dangerously-skip-permissions --stream-json Go

  has "$(model_heard 1)" 'opnai: {api_key: [redacted key]}'
  lacks "$output$(cat "$MODEL/1.json" .raider/sessions/*.jsonl)$(raider config explain 2>&1)" 0123456789
}

@test "pass_env of the home file hands a key to tools; a project's does not" {
  export GROQ_API_KEY=gsk-0123456789 OTHER_API_KEY=other-0123456789
  home_config 'pass_env: [GROQ_API_KEY]' 'env: {PLAIN: 1.50, THIRD_API_KEY: third-0123456789}'
  put .raider.yml 'pass_env: OTHER_API_KEY'
  model_calls bash '{"command":"echo $GROQ_API_KEY,$OTHER_API_KEY,$THIRD_API_KEY,$PLAIN > seen"}'
  model_says ok

  run -0 raider --trust --dangerously-skip-permissions Go

  [ "$(<seen)" = gsk-0123456789,,,1.50 ]
  has "$output" ".raider.yml:1: ignoring 'pass_env': only ~/.raider/config.yml can set it"
}

@test "with both layouts the new files count, and the legacy ones are named" {
  put .raider.yml 'model: old' 'seed: 1'
  put .raider/config.yml 'model: new'
  put .raider.md Old
  put .raider/instructions.md New

  explain

  value_is model '"new"' .raider/config.yml
  values_are seed '[]'
  has "$stderr" "ignoring '.raider.yml': '.raider/config.yml' is in use"
  has "$stderr" "ignoring '.raider.md'"
  run -0 --separate-stderr raider config explain
  has "$output" 'project: .raider.yml (ignored)'
  has "$output" 'instructions: .raider.md (ignored)'
}

@test "skills and no_detect add up, and detect rules are replaced per pack" {
  home_config 'skills: ~/a' 'no_detect: teacher' \
    'detect: {polite: {must: [{file: here}]}, git-guru: {must: [{file: here}]}, teacher: {must: [{file: here}]}}'
  put .raider.yml 'skills: [b]' 'default: {skills: c}' 'no_detect: [testing-fu]' \
    'detect: {polite: false, testing-fu: {must: [{file: here}]}}'
  mkdir "$HOME/a" b c
  touch here
  model_says ok

  run -0 raider Go

  check '.[0].messages[0].content | [scan("Pack ([a-z-]+):")[0]] == ["caveman", "git-guru"]' "$MODEL/0.json"
  explain
  values_are skills '["~/a", "b", "c"]'
}

@test "raider's own keys in -o configure raider; the others are typed and go to the engine" {
  explain -o perl=true -o packs=polite,git-guru -o skills=a,b -o detect=false -o no_detect=a,b \
    -o preferred_lib_target=local -o web_fetch_model=small -o temperature=0.2 -o seed=7

  check '.[0].values | map(select(.source == "-o")) | group_by(.for) | map(map(.key) | unique) ==
    [["seed", "temperature"], ["detect", "no_detect", "packs", "perl", "preferred_lib_target", "skills", "web_fetch_model"]]'
  value_is packs '["polite", "git-guru"]'
  value_is temperature 0.2
  run -2 raider -o perl=perhaps config explain
  has "$output" "-o: 'perl' must be true or false"
}

@test "in the home directory the home file is the project's, read once and trusted" {
  home_config 'skills: a' 'permissions: {allow: Bash}'

  explain -r "$HOME"

  values_are skills '["a"]'
  values_are permissions.allow '["Bash"]'
  check '.[0] | (.files | length == 1) and .layout.name == "native"'
}

@test "a mistyped key, section or option is named with its place, and the run goes on" {
  put .raider.yml '# settings' 'modle: x' 'antropic:' '  model: y' 'default:' '  temprature: 1'

  explain -o sead=1

  has "$stderr" ".raider.yml:2: ignoring 'modle': unknown key"$'\n'"hint: did you mean 'model'?"
  has "$stderr" ".raider.yml:3: ignoring 'antropic'"
  has "$stderr" "did you mean 'anthropic'?"
  has "$stderr" ".raider.yml:6: ignoring 'default.temprature'"
  has "$stderr" "-o: ignoring 'sead'"
}

@test "a config error is exit 3 with file, line and key, in the home file too" {
  put .raider.yml 'model: a' 'seed: [1'
  refused '.raider.yml:3: not valid YAML'
  put .raider.yml '- a'
  refused '.raider.yml:1: the top level must be a mapping'
  put .raider.yml 'groq:' '  packs: {a: b}'
  refused ".raider.yml:2: 'groq.packs' must be a list"
  put .raider.yml '' 'temperature: hot'
  refused ".raider.yml:2: 'temperature' must be a number"
  put .raider.yml 'max_concurrent_agents: 0'
  refused "'max_concurrent_agents' must be above 0"
  put .raider.yml 'engine: opnai'
  refused ".raider.yml:1: unknown engine 'opnai'"
  put .raider.yml 'mcp: {a: b}'
  refused "'mcp.a' must be a mapping"
  rm .raider.yml
  mkfifo .raider.yml
  refused 'not a regular file'
  rm .raider.yml
  home_config 'a: b: c'
  refused '/.raider/config.yml:1: not valid YAML'
}

@test "a guard that cannot be read is never skipped" {
  put .raider.yml 'permissions:' '  denny: [Bash]'
  refused ".raider.yml:2: unknown key 'permissions.denny'"
  put .raider.yml 'permisions:' '  deny: [Bash]'
  refused "did you mean 'permissions'?"
  put .raider.yml 'default:' '  permissions: {deny: Bash}'
  refused 'it belongs at the top level'
  put .raider.yml 'permissions: {deny: Bash}' 'permissions: {ask: Read}'
  refused "the key 'permissions' is already in line 1"
  put .raider.yml 'sandbox: readonly'
  refused "'sandbox' must be on, off or read-only"
}

@test "a file as people save it reads like a clean one" {
  local text
  for text in 'perl: true\nmodel: m\n' '\xEF\xBB\xBFperl: Yes\r\nmodel: m\r\n' \
    '---\n\nperl: TRUE  \n\nmodel: "m" # why' 'perl: y\nmodel: m\nopenai:\n' '{"perl": 1, "model": "m"}'; do
    printf %b "$text" >.raider.yml
    explain
    value_is perl true
    value_is model '"m"'
    [ -z "$stderr" ]
  done
  for text in '' '# only a comment' '---\n' '\xEF\xBB\xBF\r\n'; do
    printf %b "$text" >.raider.yml
    explain
    [ -z "$stderr" ]
  done
}

@test "YAML that expands without bound is refused" {
  capped
  local n
  echo 'a0: &a0 [x, x, x, x, x, x, x, x, x]' >.raider.yml
  for n in {1..30}; do echo "a$n: &a$n [*a$((n - 1)), *a$((n - 1)), *a$((n - 1))]"; done >>.raider.yml

  refused 'its aliases expand to too much'
}

@test "config explain writes nothing, asks no model and hides what may be secret" {
  model_start
  home_config 'env: {TOKEN: hush}' 'mcp: {s: {command: x, env: {T: hush}}}'

  run -0 --separate-stderr raider -k sk-hush-0123 -o url=https://me:hush@host.example/v1?t=hush \
    --claude --openai config explain

  has "$output" 'api_key = (set)'
  has "$output" 'url = https://...@host.example/v1?...'
  lacks "$output" hush
  [ -z "$(ls -A)" ]
  [ "$(model_requests)" = 0 ]
  run -0 raider config explain --yaml
  has "$output" 'version: 1'
  run -2 raider config explain --stream-json
}

@test "project_tools keeps a home tool from the projects that no selector matches" {
  local name
  for name in free here deep elsewhere named; do tool_script "$HOME/.raider/tools/$name" $name; done
  home_config 'project_tools:' "  $TMP/pro*: here" "  /**/project: [deep]" '  /*: elsewhere, here' '  work: named'
  put .raider.yml 'project_tools: {"*": elsewhere}'

  run -0 --separate-stderr raider --trust tool

  [ "$(grep -oE '^(free|here|deep|elsewhere|named)\b' <<<"$output" | xargs)" = 'deep free here' ]
  explain
  check '.[0] | (.project_tools | map(select(.matches).tools[]) | sort == ["deep", "here"]) and
    .ignored[0].reason == "only ~/.raider/config.yml can set it"'
  for name in '~bob/x' src/x 'wo*'; do
    home_config 'project_tools:' "  '$name': a"
    refused "'$name' of 'project_tools' is no selector"
  done
}

@test "limit: a settings file" {
  capped
  scripts
  bytes $(((1 << 20) + 1)) '#' >.raider.yml
  refuses 3 "1 MiB" raider Go
  { echo env: && seq -f '  A%g: b' 5001; } >.raider.yml
  refuses 3 "more than 5000" raider Go
  echo "a: $(times 65 '[')$(times 65 ']')" >.raider.yml
  refuses 3 "nested too deeply" raider Go

  echo "env: {A: $(bytes 131070)}" >.raider.yml
  refuses 3 ".raider.yml:1: 'env.A' has 128 KiB or more" raider --trust Go
  echo "env: {A: $(bytes 131069)}" >.raider.yml
  run -0 raider --trust tool bash <<<'{"command":"echo ${#A}"}'
  [ "$output" = 131069 ]

  rm .raider.yml
  mkdir .claude
  echo '{"mcpServers":{"a":{"command":"true"}}}' >"$HOME/.claude.json"
  truncate -s $(((256 << 20) + 1)) "$HOME/.claude.json"
  refuses 0 "256 MiB" raider config explain
}

@test "limit: what YAML aliases add" {
  capped
  copies() { echo "agent_models: {a: &a $(bytes $((512 << 10))), $(seq -s, -f 'b%g: *a' "$1")}" >.raider.yml; }

  copies 6
  run -0 raider permissions check bash '{"command":"ls"}'
  copies 9
  refused "aliases"
}
