# Tool calls of a real model, the one of `make eval`, in each dialect that llama-server speaks.
load ../lib/common
load ../lib/engine

setup_file() {
  export EVAL_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/raider-eval
  "$REPO/t/eval/install.sh" "$EVAL_CACHE" model >&2
}

TOOLS='{"type":"tools","tools":[{"name":"read_file","description":"Read a file.",
  "parameters":{"properties":{"path":{"type":"string"}},"required":["path"]}}]}'
TASK='{"type":"message","role":"user","content":"Read the file note.txt, and tell me the word in it."}'

@test "the model calls a tool and uses its result, with no -m and the server's window" {
  start /usr/bin/python3 -Bc 'import pathlib, signal, sys
sys.path.insert(0, sys.argv[1])
from server import serving
with serving(pathlib.Path(sys.argv[2]), 4096, pathlib.Path("llama.log")) as url:
    print(url, flush=True)
    signal.pause()' "$REPO/t/eval" "$EVAL_CACHE" >url
  disown
  eventually test -s url
  for name in openai anthropic-compat responses; do
    local options=(-e "$name" -o "url=$(<url)" -o temperature=0 -o response_size=80)
    run -0 engine "${options[@]}" -- "${TOOLS//$'\n'/}" "$TASK"
    check 'map(select(.type == "tool.call") | [.name, .arguments.path]) == [["read_file", "note.txt"]]
      and last.context.window == 4096'
    run -0 engine "${options[@]}" -- "${TOOLS//$'\n'/}" "$TASK" "$output" "$(result c1 "The word is walrus.")"
    check 'last.stop == "answer" and (.[-2].content | test("walrus"; "i")) and all(.type != "turn.retry")'
  done
}
