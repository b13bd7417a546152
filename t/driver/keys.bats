# Keys reach the engine and nothing else.
load ../lib/common
load ../lib/rpc

KEY=sk-test-0123456789abcdef

@test "no process shows a key in its arguments or environment, whatever variable holds it" {
  cat >snoop <<'SH'
env
for pid in $PPID $(pgrep -s "$(cat session)"); do cat /proc/$pid/cmdline /proc/$pid/environ; done | tr '\0' '\n'
SH
  local form
  for form in "-k $KEY" "-nk$KEY" "--api-key=$KEY" "-o api_key=$KEY"; do
    model_calls bash '{"command":"sh snoop > seen"}'
    model_says ok
    # shellcheck disable=SC2086
    COPY="Bearer $KEY" GROQ_API_KEY=gsk-other-0123456789 PLAIN=kept setsid -w \
      sh -c 'echo $$ > session; exec "$@"' sh raider $form --dangerously-skip-permissions Go

    has "$(<seen)" raider-engine
    has "$(<seen)" PLAIN=kept
    lacks "$(<seen)" 0123456789
  done
  check 'all(.authorization == "Bearer sk-test-0123456789abcdef")' "$MODEL"/*.headers
}

@test "a key in a file or the prompt reaches neither the journal, the stream nor the model" {
  echo "TOKEN=$KEY" >.env
  model_calls read_file '{"path":".env"}'
  model_calls write_file '{"path":".env","content":"TOKEN=[redacted key]\nMORE=1"}'
  model_says ok

  OPENAI_API_KEY=$KEY run -0 raider --events --allow 'Read(.env)' --allow 'Edit(.env)' "Is $KEY right?"

  lacks "$output$(cat .raider/sessions/*.jsonl "$MODEL"/*.json)" "$KEY"
  has "$(model_heard 1)" "TOKEN=[redacted key]"
  [ "$(<.env)" = "TOKEN=$KEY" ]
  [ "$(stat -c %a .raider/sessions/*.jsonl)" = 600 ]
}

@test "after a reload, a key goes only to the url that it came with" {
  for _ in 1 2 3; do model_says ok; done
  unset RAIDER_URL
  mkdir "$HOME/.raider"
  gateway() {
    printf 'openai:\n  url: %s\n  %s\n' "$MODEL_URL/$1" "$2" >"$HOME/.raider/config.yml"
  }
  gateway one "api_key: first-secret"
  rpc_start
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await run.finished
  gateway two "api_key: second-secret"
  rpc_send '{"type":"prompt","content":"/reload"}' '{"type":"prompt","content":"Go"}'
  rpc_await run.finished 2
  gateway three ""
  rpc_send '{"type":"prompt","content":"/reload"}' '{"type":"prompt","content":"Go"}'
  rpc_end

  check 'map([.path[:4], .authorization]) == [["/one", "Bearer first-secret"], ["/two", "Bearer second-secret"], ["/thr", null]]' "$MODEL"/*.headers
}
