"""How fast text reaches a terminal: terminal.py BUILD_DIR"""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from measure import row, scratch, seconds  # noqa: E402

PAGE = ("## A heading\n\nSome **bold** prose with `code`, 日本語 and [a link](https://example.org), "
        "long enough to wrap in a window of the usual width.\n\n- one\n- two\n\n"
        "```c\nint main(void) { return 0; }\n```\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n")
SIZE = 1_000_000


def on_terminal(command):
    return f"TERM=xterm SHELL=/bin/sh script -qec '{command}' /dev/null"


def write_answer(path, text):
    events = [{"type": "message.delta", "content": text[at:at + 20]}
              for at in range(0, len(text), 20)]
    events += [{"type": "message", "role": "assistant", "content": text},
               {"type": "turn.finished", "stop": "answer"}]
    path.write_text("".join(json.dumps(event) + "\n" for event in events))


with scratch() as (project, env):
    for name, piece in ("Markdown", PAGE), ("unclosed marks in one line", "[ *a `` _b "):
        write_answer(project / "events", piece * (SIZE // len(piece)))
        took = seconds(on_terminal("raider-encode --text <events"), project, env)
        row(f"render 1 MB of {name} on a terminal", f"{1000 * took:,.0f} ms")
    (project / "turns").write_text('{"type":"message","role":"assistant","content":"hi"}\n')
    took = seconds("echo hello | raider -i -e replay -o file=turns", project, env, runs=15)
    row("REPL: start, one scripted turn from a pipe, exit", f"{1000 * took:,.1f} ms")
