"""The same jobs through each interface, with a scripted model: interfaces.py BUILD_DIR

A job's time runs from the start of its client to its end. Only the Hall is running already.
"""

import json
import os
import pty
import re
import select
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from measure import scratch, versus  # noqa: E402
from provider import Call, Provider, Raw, Turn  # noqa: E402

END = "The end."
PROSE = "Some **bold** prose with `code`, and enough plain words to fill a line or two. " * 3 + "\n"
MEGABYTE = PROSE * (1_000_000 // len(PROSE))


def streamed(text):
    choices = [{"delta": {"content": text[at:at + 20]}} for at in range(0, len(text), 20)]
    choices.append({"delta": {}, "finish_reason": "stop"})
    events = [json.dumps({"choices": [choice]}) for choice in choices] + ["[DONE]"]
    body = "".join(f"data: {event}\n\n" for event in events)
    return Raw(200, {"Content-Type": "text/event-stream"}, body.encode())


ROUNDS = [Turn(calls=[Call("bash", {"command": f"echo {n}"})]) for n in range(100)]
# The name, the prompt, the model's turns, and how often to measure.
JOBS = [("one answer", "Go", [Turn(END)], 15),
        ("100 shell rounds", "Go", [*ROUNDS, Turn(END)], 3),
        ("1 MB prompt", MEGABYTE, [Turn(END)], 5),
        ("1 MB answer in deltas", "Go", [streamed(MEGABYTE + END)], 5)]
OPTIONS = ["--permission-mode", "bypassPermissions"]


def line(message):
    return json.dumps(message).encode() + b"\n"


def read_until(fd, pattern):
    tail = b""
    while True:
        assert select.select([fd], [], [], 60)[0] and (data := os.read(fd, 1 << 20)), tail
        if found := re.search(pattern, tail[-200:] + data):
            return found
        tail = data


def piped(arguments, stdin, **place):
    done = subprocess.run(["raider", *arguments], input=stdin, capture_output=True, **place)
    assert done.returncode == 0 and END.encode() in done.stdout, done.stderr


def command_line(prompt, **place):
    piped([*OPTIONS, "-"], prompt.encode(), **place)


def rpc(prompt, **place):
    piped([*OPTIONS, "--rpc"], line({"type": "prompt", "content": prompt}), **place)


def hall(prompt, **place):
    piped(["hall", "spawn", "bjorn", "-", "--attach"], prompt.encode(), **place)


def repl(prompt, **place):
    ours, its = pty.openpty()
    termios.tcsetwinsize(its, (40, 100))
    with subprocess.Popen(["raider", *OPTIONS], stdin=its, stdout=its, stderr=its, **place):
        os.close(its)
        read_until(ours, b"/help lists")
        with open(ours, "wb", closefd=False) as keys:
            keys.write(b"\x1b[200~" + prompt.encode() + b"\x1b[201~\r\x04")
        read_until(ours, END.encode())
        with suppress(OSError):  # how a terminal says that its last user has left
            while os.read(ours, 1 << 20):
                pass
    os.close(ours)


def acp(prompt, **place):
    with subprocess.Popen(["raider", "acp", *OPTIONS], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, **place) as agent:
        def call(method, params, reply):
            agent.stdin.write(line({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
            agent.stdin.flush()
            return read_until(agent.stdout.fileno(), reply)

        call("initialize", {"protocolVersion": 1}, b"agentInfo")
        session = call("session/new", {"cwd": str(place["cwd"])}, b"acp-[0-9a-f]{16}")[0].decode()
        call("session/prompt", {"sessionId": session, "prompt": [{"type": "text", "text": prompt}]},
             b"end_turn")
        agent.stdin.close()


INTERFACES = {"command line": command_line, "--rpc": rpc, "REPL": repl, "ACP": acp, "Hall": hall}


def compare(job, prompt, turns, runs, model, **place):
    """The interfaces take turns, so that a busy moment of the machine hits them alike."""
    times = {name: [] for name in INTERFACES}
    for _ in range(runs):
        for name, interface in INTERFACES.items():
            model.script, model.requests = turns, []
            started = time.monotonic()
            interface(prompt, **place)
            times[name].append(time.monotonic() - started)
            assert len(model.requests) == len(turns) and len(model.requests[0].body) > len(prompt)
    reference = median(times.pop("command line"))
    for name, seconds in times.items():
        versus(f"{name}: {job}", median(seconds), "command line", reference)


with scratch() as (project, env), Provider([]) as mock:
    env |= {"RAIDER_ENGINE": "openai", "RAIDER_MODEL": "scripted", "RAIDER_URL": mock.url + "/v1",
            "TERM": "xterm"}
    (project / ".raider.yml").write_text("context_size: 2000000\n")
    (project / ".raider-hall.yml").write_text(
        "raiders: {bjorn: {permission_mode: bypassPermissions}}\n")
    here = {"cwd": project, "env": env}
    subprocess.check_output(["raider", "hall", "start", "--daemon"], **here)
    try:
        for each in JOBS:
            compare(*each, mock, **here)
    finally:
        subprocess.run(["raider", "hall", "stop"], check=True, **here)
