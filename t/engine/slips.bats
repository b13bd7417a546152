# A model's slips in a call: broken JSON, and calls written as text. The model is scripted.
load ../lib/common
load ../lib/engine
load ../lib/schema

TOOLS='{"type":"tools","tools":[{"name":"f","parameters":{"properties":{"n":{"type":"integer"},"s":{"type":"string"}}}}]}'

# sends TEXT: a call of f whose arguments are exactly this
sends() { model_calls f "$(jq -n --arg text "$1" '$text')"; }

# calls_are JSON: the arguments of the calls in $output, none of which is invalid
calls_are() { check "map(select(.type == \"tool.call\") | .invalid // .arguments) == $1"; }

@test "arguments with a slip that has one meaning are mended" {
  while IFS='|' read -r written meant; do
    sends "${written//NEWLINE/$'\n'}"
    run -0 ask
    calls_are "[$meant]"
  done <<'END'
{"s":"aNEWLINEb"}|{s: "a\nb"}
{"s":"\bx\d+\.\n"}|{s: "\\bx\\d+\\.\n"}
{"s":"it\'s C:\users"}|{s: "it's C:\\users"}
{"s":",}","n":[1,2, ],}|{s: ",}", n: [1, 2]}
{"n":1}{"n":1}|{n: 1}
"{\"n\":1}"|{n: 1}
END
}

@test "what may be cut off is not mended, and the error quotes it" {
  for written in $'{"s":"a\nb' '{"s":"a",' '{"s":"a"' '{"n":1}{"n":2}'; do
    sends "$written"
    run -0 ask
    has "$(jq -r '.invalid // empty' <<<"$output")" "You sent: $written"
  done
}

@test "a local model's call as text runs, in each markup" {
  while read -r text; do
    model_says "${text//NEWLINE/$'\n'}"
    run -0 engine -- "$TOOLS" "$HI"
    calls_are '[{n: 1, s: "2"}]'
    check 'all(.content // "So." | . == "So.")'
  done <<'END'
So.NEWLINE<tool_call>NEWLINE{"name": "f", "arguments": {"n": 1, "s": "2"}}NEWLINE</tool_call>
<tool_call>[{"name": "f", "arguments": {"n": 1, "s": "2"}}]
<tool_call>NEWLINE<function=f>NEWLINE<parameter=n>NEWLINE1NEWLINE</parameter><parameter=s>2</parameter></function></tool_call>
So. <tool_call>fNEWLINE<arg_key>n</arg_key><arg_value>1</arg_value><arg_key>s</arg_key><arg_value>2</arg_value></tool_call>
[TOOL_CALLS] [{"name": "f", "arguments": {"n": 1, "s": "2"}}]
So.[TOOL_CALLS]f[ARGS]{"n": 1, "s": "2"}
{"name": "f", "parameters": {"n": 1, "s": "2"}}
<tool_call>{"name":"f","arguments":{"n":1,"s":"2"}}</tool_call><tool_response>x</tool_response><tool_call>{"name":"f"}</tool_call>
END
}

@test "markup in code or in a sentence is part of an answer" {
  # shellcheck disable=SC2016
  for text in $'So:\n```\n<tool_call>{"name":"f"}</tool_call>\n```' 'Write `<tool_call>{"name":"f"}</tool_call>`.' \
    'The <tool_call> tag opens a call.' '{"name": "other", "arguments": {}}'; do
    model_says "$text"
    run -0 engine -- "$TOOLS" "$HI"
    [ "$(jq -r '.content // empty' <<<"$output")" = "$text" ]
  done
  model_says '<tool_call>[]</tool_call> Done.'
  run -0 engine -- "$TOOLS" "$HI"
  check '.[-2].content == "Done."'
}

@test "a hosted model's call as text, or a broken one, does not run: the model is told once" {
  while read -r model text; do
    model_says "$text"
    model_says "$text"
    run -1 engine -m "$model" -- "$TOOLS" "$HI" "$COMPLETE" "$COMPLETE"
    calls_are '[]'
    check 'map(.note // empty) | length == 1'
    failed_with "keeps writing its calls as text"
    fits_schema engine:output
  done <<'END'
gpt-4o <tool_call>{"name":"f","arguments":{}}</tool_call>
local <tool_call>{"name":"f","arguments":{"s":"a
local <tool_call><function=f><parameter=s>a
local <tool_call>{"name":"f","args":{"s":"a"}}</tool_call>
END
  has "$(model_heard 1)" "nothing ran"
}
