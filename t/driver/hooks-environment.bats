# CLAUDE_ENV_FILE: SessionStart hooks set the variables of commands. The model is scripted.
load ../lib/common
load ../lib/hooks

@test "what the hooks write to CLAUDE_ENV_FILE holds for commands, later hooks and subagents" {
  export GONE=1
  # As nvm and direnv do it: a function that changes PATH, and quoted exports.
  echo 'use() { PATH=/opt/$1:$PATH; echo "now using $1"; }' >nvm.sh
  hook SessionStart 'printf "source ./nvm.sh\r\nuse node20\r\n" >>"$CLAUDE_ENV_FILE"'
  cat >exports <<'END'
export PATH=/opt/env:$PATH NOTE=$'two\nlines'; PLAIN=1; unset GONE
END
  hook SessionStart 'cat exports >"$CLAUDE_ENV_FILE"'
  hook Stop 'echo "$PLAIN ${CLAUDE_ENV_FILE-none}" >stop'
  model_calls bash '{"command":"echo \"${PATH:0:21}|$NOTE|$PLAIN|${GONE-unset}\""}'
  model_calls agent '{"description":"look","prompt":"Look"}'
  model_calls bash '{"command":"echo plain=$PLAIN"}'
  model_says looked
  model_says finished

  raider --dangerously-skip-permissions Go

  has "$(model_heard 1)" $'/opt/env:/opt/node20:|two\nlines|1|unset'
  has "$(model_heard 3)" plain=1
  [ "$(<stop)" = '1 none' ]
  [ -z "$(find "$TMPDIR" -name 'raider-env*')" ]
}

@test "a key from CLAUDE_ENV_FILE is withheld, and another secret is redacted" {
  echo 'export OPENAI_API_KEY=sk-0123456789 DB_PASSWORD=Xk29dkw81mz0' >exports
  hook SessionStart 'cat exports >"$CLAUDE_ENV_FILE"'
  model_calls bash '{"command":"echo \"<$OPENAI_API_KEY> $DB_PASSWORD ${#DB_PASSWORD}\""}'
  model_says finished

  run -0 raider --dangerously-skip-permissions Go

  has "$output" "not passing on 'OPENAI_API_KEY'"
  has "$(model_heard 1)" '<> [redacted key] 12'
}

@test "a CLAUDE_ENV_FILE that fails is named, and the run goes on" {
  hook SessionStart 'echo "echo no such version >&2; exit 3" >"$CLAUDE_ENV_FILE"'
  model_says finished
  run -0 raider Go
  has "$output" 'CLAUDE_ENV_FILE'
  has "$output" 'no such version'
}
