# Keys reach the engine and nothing else.
load lib/common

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

  OPENAI_API_KEY=$KEY run -0 raider --events --permission-mode acceptEdits "Is $KEY right?"

  lacks "$output$(cat .raider/sessions/*.jsonl "$MODEL"/*.json)" "$KEY"
  has "$(model_heard 1)" "TOKEN=[redacted key]"
  [ "$(<.env)" = "TOKEN=$KEY" ]
  [ "$(stat -c %a .raider/sessions/*.jsonl)" = 600 ]
}
