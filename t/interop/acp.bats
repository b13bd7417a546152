# raider acp against the ACP project's own client and schema. The model is scripted.
load ../lib/common
load ../lib/acp
load install

setup_file() {
  install_conda node24 nodejs=24
  install_npm acp @agentclientprotocol/sdk@2.14.0 ajv@8.21.0 zod@4.6.7
  cp "$BATS_TEST_DIRNAME/acp/client.mjs" "$INTEROP_CACHE/acp/"
}

client() { "$INTEROP_CACHE/node24/bin/node" "$INTEROP_CACHE/acp/client.mjs" "$1"; }

@test "text, a plan, a question with its diff, a mode, and loading the session" {
  model_calls task_create '{"subject":"Greet","description":"Say hello"}' \
    write_file '{"path":"one","content":"hello\n"}'
  model_says Written.
  model_calls write_file '{"path":"two","content":"again"}'
  model_says Twice.
  model_says Loaded.

  client work

  [ "$(cat one two)" = $'hello\nagain' ]
  has "$(<"$MODEL/4.json")" Twice.
}

@test "pickers, a form, thoughts, cost, notices, listing, resuming and a refusal" {
  echo 'modle: typo' >.raider.yml
  model_calls ask_user '{"question":"Which?","options":["a","b"]}'
  streams '{"reasoning_content":"Hm.","content":"Fine."}'
  model_says Summary.
  streams '{"refusal":"No."}'

  RAIDER_MODEL=gpt-6-luna client features

  [ "$(model_heard 1)" = 'The user answered: b' ]
}

@test "a cancel during a question runs nothing, and the session goes on" {
  model_calls bash '{"command":"touch ran"}'
  model_says ok

  client cancel

  [ ! -e ran ]
}
