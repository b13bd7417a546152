# t/eval/run, with the real raider under bubblewrap and a scripted model in place of a real one.
load ../lib/common
load ../lib/docs
load ../lib/engine

setup() {
  common_setup
  bwrap --unshare-all --ro-bind / / true || skip "bubblewrap cannot make namespaces here"
  ! is_sanitized || skip "the sanitizers' folder of reports is outside this sandbox"
  export PYTHONDONTWRITEBYTECODE=1
  model_start
}

# evaluate [OPTION...]
evaluate() {
  "$REPO/t/eval/run" --agents raider --raider "$BUILD/bin/raider" --results "$TMP/results" \
    --url "$MODEL_URL/v1" --model scripted "$@"
}

# own_task CHECK: makes the task tasks/mine, whose check is this shell command.
own_task() {
  mkdir -p tasks/mine/project
  echo "Do it." >tasks/mine/prompt
  printf '#!/bin/sh\n%s\n' "$1" | executable tasks/mine/check
}

model_runs() { model_calls bash "$(jq -nc --arg command "$1" '{$command}')"; }

@test "the table has what was solved, held-out tasks apart, and the server's counts" {
  model_runs "sed -i s/1.4.2/1.5.0/ package.json"
  model_says Done.
  model_streams '{"choices":[{"delta":{"content":"It is 5."},"finish_reason":"stop"}]}' \
    '{"choices":[],"usage":{"prompt_tokens":1000,"completion_tokens":7,"prompt_tokens_details":{"cached_tokens":900}}}'
  model_says "It uses 6432."

  run -0 --separate-stderr evaluate --only bump-version go-constant which-port

  for row in "solved | 2 of 3" "solved, tuning tasks | 2 of 2" "solved, held-out tasks | 0 of 1" \
    "share solved, 95% interval | 21% to 94%" "requests | 4" "input tokens | 1,030" \
    "input tokens, uncached | 130" "output tokens | 22" "tokens per solved task | 526"; do
    has "$output" "| $row |"
  done
  has "${stderr?}" "go-constant.1: failed, 1 requests"
  has "$(cat "$TMP"/results/*/bump-version.1/transcript.md)" '[call] bash {"command"'
  has "$(cat "$TMP"/results/*/bump-version.1/changes.diff)" '+  "version": "1.5.0"'
}

@test "the proxy sets the sampling and the key, and stops an agent at the cap on requests" {
  for _ in 1 2 3; do model_runs "echo again"; done

  EVAL_API_KEY=sk-mine run -0 evaluate --only which-port --requests 2 --seeds 7 --reply-tokens 99

  has "$output" "| stopped at a cap | 1 |"
  [ "$(model_requests)" = 2 ]
  check 'all(.seed == 7 and .temperature == 0.2 and .max_tokens == 99)' "$MODEL"/[01].json
  check 'first.authorization == "Bearer sk-mine"' "$MODEL/0.headers"
  run -1 grep -r sk-mine "$TMP/results"
}

@test "an agent is stopped at the cap on seconds" {
  model_runs "sleep 600"
  run -0 evaluate --only which-port --seconds 2
  has "$output" "| stopped at a cap | 1 |"
}

@test "an agent and its check reach no home, checkout, variable or server of ours" {
  echo private >"$HOME/note"
  local probe="for path in $HOME/note $REPO/Makefile $ROOT/tasks; do test -e \$path && echo sees \$path; done
    test -w /usr && echo writes /usr; test -w /agent/bin && echo writes itself
    grep -ls sk-min[e] /proc/*/environ
    bash -c ': </dev/tcp/127.0.0.1/${MODEL_URL##*:}' 2>/dev/null && echo connects; echo probed"
  own_task "$probe; cat made"
  model_runs "(test -e /task && echo sees the check; $probe) >made"
  model_says Done.

  EVAL_API_KEY=sk-mine run -0 evaluate --tasks tasks

  [ "$(cat "$TMP"/results/*/mine.1/check.log)" = $'probed\nprobed' ]
  [ ! -e tasks/mine/project/made ]
}

@test "an interrupted run goes on where it was, and a changed task or cap is measured anew" {
  own_task "grep -q yes"
  model_says yes
  model_stalls
  start "$REPO/t/eval/run" --agents raider --raider "$BUILD/bin/raider" --results "$TMP/results" \
    --url "$MODEL_URL/v1" --model scripted --tasks tasks --seeds 1 2
  eventually test -e "$MODEL/1.json"
  kill -INT "${pid?}"
  wait "$pid" || [ $? = 130 ]
  [ -z "$(ls -A "$TMPDIR")" ]

  for _ in 1 2 3; do model_says no; done
  run -0 evaluate --tasks tasks --seeds 1 2
  has "$output" "| solved | 1 of 2 |"
  [ "$(model_requests)" = 3 ]

  run -0 evaluate --tasks tasks --requests 3
  has "$output" "| solved | 0 of 1 |"
  echo "Do more." >tasks/mine/prompt
  run -0 evaluate --tasks tasks
  has "$output" "| solved | 0 of 1 |"
}

@test "a server that refuses the key ends the run, and counts against nobody" {
  model_fails 401 '{"error":{"message":"No"}}'
  run -1 evaluate --only which-port
  has "$output" "failed: status 401"
  [ -z "$(find "$TMP/results" -name result.json)" ]
}

@test "a missing task or model is named" {
  run -1 evaluate --only nothing
  has "$output" "nothing' has no 'prompt'"
  run -1 evaluate --tasks "$ROOT"
  has "$output" "holds no task"
  run -2 "$REPO/t/eval/run" --url "$MODEL_URL"
  has "$output" "--url and --model go together"
}

@test "the manual's 'make eval' passes its variables on" {
  mkdir my-tasks
  cp -r "$REPO/t/eval/tasks/which-port" my-tasks
  model_says 6432
  model_says 8443
  # The packages and the build are there already, so only the recipe's last command is run.
  example man/raider-performance.7.md "make eval URL" |
    sed "s|http://localhost:8080|$MODEL_URL|; s|^make|make -snf $REPO/Makefile -o all BUILD=$BUILD RESULTS=results|" |
    bash | sed 1d >recipe

  run -0 bash -c "$REPO/$(<recipe)"

  has "$output" "| solved | 1 of 2 |"
  check 'map([.model, .seed]) == [["qwen", 1], ["qwen", 2]]' "$MODEL"/[01].json
}
