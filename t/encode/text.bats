#!/usr/bin/env bats
# raider-encode's output for people: --text and --trace.
load ../lib/common
load ../lib/events
load ../lib/limits

# on_terminal COMMAND: runs it on a terminal with $TMP/events as input; $output is what it wrote.
on_terminal() {
  run -0 env TERM=xterm SHELL=/bin/sh script -qec "$1 <'$TMP/events'" /dev/null
  output=${output//$'\r\n'/$'\n'}
  output=${output%$'\r'}
}

@test "in a pipe, stdout is the answer alone and verbatim, and stderr names the session" {
  whole_run 'a\u001b[1mb\n' | raider-journal tee | raider-encode --text >"$TMP/out" 2>"$TMP/err"

  printf 'a\033[1mb\n\n' | cmp - "$TMP/out"
  [ "$(cat "$TMP/err")" = "raider: session $(basename .raider/sessions/*.jsonl .jsonl)" ]
}

@test "structured output takes the place of the answer" {
  run -0 raider-encode --text < <(event run.finished '"status":"completed","response":"x","output":{"a":1}')
  [ "$output" = '{"a":1}' ]
}

@test "a run or turn that did not complete is one line on stderr and exit 1" {
  while IFS='|' read -r type members line; do
    run -1 --separate-stderr raider-encode --text < <(event message.delta '"content":"half"' && event "$type" "$members")
    [ -z "$output" ]
    [ "$stderr" = "raider: $line" ]
  done <<'END'
run.finished|"status":"failed","reason":"error","error":"it \u001b[2Jbroke"|it broke
run.finished|"status":"cancelled","reason":"signal"|the run was cancelled
run.finished|"status":"interrupted","reason":"signal","signal":"TERM"|interrupted by SIGTERM
turn.failed|"reason":"engine_error","error":"no key"|no key
turn.finished|"stop":"cut"|the model's output was cut off
END
}

@test "the answer of a bare engine is printed once" {
  run -0 raider-encode --text <<<'{"type":"message.delta","content":"hi"}
    {"type":"message","role":"assistant","content":"hi"}
    {"type":"turn.finished","stop":"answer"}'
  [ "$output" = hi ]
}

@test "a bare turn that calls a tool is no answer" {
  run -1 --separate-stderr raider-encode --text < <(tool_call c1 && event turn.finished '"stop":"tool_calls"')
  [ -z "$output" ]
  has "$stderr" "no answer"
}

@test "refusals and retries are told on stderr" {
  run -0 --separate-stderr raider-encode --text < <(
    event turn.retry '"attempt":1,"delay":2,"error":"overloaded"'
    event permission.denied '"call":"c1","tool":"bash","reason":"nobody to ask"'
    run_answers
  )

  [ "$output" = "the answer" ]
  [ "$stderr" = "raider: overloaded; trying again in 2.0 s
raider: refused 'bash': nobody to ask" ]
}

@test "a terminal gets each text once, without control codes" {
  {
    run_starts
    event message.delta '"content":"let me "'
    event message.delta '"content":"look\u001b]0;title\u0007"'
    event model.turn '"content":"let me look","calls":[{"call":"c1"}]'
    tool_call c1
    tool_result c1
    event message.delta '"content":"the answer"'
    event model.turn '"reasoning":{}'
    run_answers
    run_starts
    run_answers 'no\u001b[2J deltas'
  } >"$TMP/events"

  on_terminal 'raider-encode --text --trace --no-color'

  [ "$output" = $'let me look\n  bash  ls  ok  0 ms\nthe answer\nno deltas' ]
}

@test "a terminal shows text and a running call before the run ends" {
  mkfifo "$TMP/live"
  start_fed env TERM=xterm SHELL=/bin/sh script -qec "raider-encode --text --trace <'$TMP/live'" /dev/null
  exec {live}<>"$TMP/live"

  event message.delta '"content":"thinking aloud"' >&"$live"
  eventually grep 'thinking aloud' "$TMP/out"
  tool_call c1 'make all' >&"$live"
  eventually grep 'make all.*running' "$TMP/out"
  tool_result c1 >&"$live"
  eventually grep $'\r\033\\[K.*make all.*ok' "$TMP/out"
  exec {live}>&-
  end_feed
  wait "$pid"
}

@test "the trace has colours only where they are wanted" {
  whole_run >"$TMP/events"
  on_terminal 'raider-encode --text --trace'
  has "$output" $'\033[32mok'

  for prefix in NO_COLOR=1 ANSI_COLORS_DISABLED=1 TERM=dumb; do
    on_terminal "$prefix raider-encode --text --trace"
    has "$output" 'bash  ls  ok'
    lacks "$output" $'\033'
  done
}

@test "the trace fits a narrow window" {
  { tool_call c1 'grep -rn needle haystack\nsecond line' && tool_result c1; } >"$TMP/events"

  on_terminal 'stty cols 32; raider-encode --text --trace --no-color'

  [ "$output" = '  bash  grep -rn n...  ok  0 ms' ]
}

# rendered_answer < MARKDOWN: as an answer is rendered
rendered_answer() {
  jq -Rsc '{type: "run.finished", status: "completed", response: .}' >"$TMP/answer"
  TERM=xterm SHELL=/bin/sh script -qec "raider-encode --text <$TMP/answer" /dev/null </dev/null
}

@test "limit: Markdown's emphasis and tables" {
  capped
  lacks "$(rendered_answer <<<"**$(bytes 996)**")" '*'
  has "$(rendered_answer <<<"**$(bytes 997)**")" '**x'

  table() { printf '%s\n' '| head |' '|---|' && seq -f '| %g |' "$1"; }
  lacks "$(table 198 | rendered_answer)" '|'
  has "$(table 199 | rendered_answer)" '| 199 |'
}
