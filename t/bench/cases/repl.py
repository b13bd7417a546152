"""How soon the REPL answers a key on a real terminal: repl.py BUILD_DIR"""

import fcntl
import json
import os
import select
import struct
import subprocess
import sys
import termios
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from measure import row, scratch  # noqa: E402

PAGE = ("## A heading\n\nSome **bold** prose with `code`, long enough to wrap in a window of the "
        "usual width, which it does about here.\n\n- one\n- two\n\n")
SCRIPTED = ["-e", "replay", "-o", "file=../turns"]


class Terminal:
    def __init__(self, fd):
        self.fd, self.unread = fd, b""

    def wait_for(self, text):
        deadline = time.monotonic() + 60
        while (at := self.unread.find(text.encode())) < 0:
            self.unread = self.unread[-200:]
            if not select.select([self.fd], [], [], max(deadline - time.monotonic(), 0))[0]:
                sys.exit(f"repl.py: never saw '{text}'")
            self.unread += os.read(self.fd, 1 << 16)
        self.unread = self.unread[at + len(text.encode()):]

    def time_to(self, keys, text):
        """The seconds from typing `keys` until the terminal gets `text`."""
        started = time.monotonic()
        os.write(self.fd, keys.encode())
        self.wait_for(text)
        return time.monotonic() - started


@contextmanager
def repl(project, env, options):
    ours, theirs = os.openpty()
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", 40, 100, 0, 0))
    with subprocess.Popen(["raider", *options], cwd=project, env={**env, "TERM": "xterm"},
                          stdin=theirs, stdout=theirs, stderr=theirs,
                          start_new_session=True) as process:
        os.close(theirs)
        try:
            terminal = Terminal(ours)
            terminal.wait_for("/help lists")
            yield terminal
        finally:
            process.terminate()
            os.close(ours)


def echo_times(project, env):
    """Types one key after another for as long as 1 MB pours in, as fast as it can be sent."""
    text = PAGE * (1_000_000 // len(PAGE)) + "THE END\n"
    deltas = [{"type": "message.delta", "content": text[at:at + 20]}
              for at in range(0, len(text), 20)]
    ending = [{"type": "message", "role": "assistant", "content": text},
              {"type": "turn.finished", "stop": "answer"}]
    stages = project.parent / "stages"
    stages.mkdir(exist_ok=True)
    (stages / "reply").write_text("".join(json.dumps(event) + "\n" for event in deltas + ending))
    engine = stages / "raider-engine"
    engine.write_text(f"""#!/bin/sh
while read -r line; do
  case $line in
  *'"type":"complete"'*) cat {stages}/reply ;;
  *'"type":"stats"'*) echo '{{"type":"stats"}}' ;;
  esac
done
""")
    engine.chmod(0o755)
    times = []
    with repl(project, {**env, "RAIDER_EXEC_PATH": str(stages)}, SCRIPTED) as terminal:
        terminal.time_to("go\r", "A heading")
        seen = b""
        while b"THE END" not in seen:
            key = chr(0x4E00 + len(times))
            started = time.monotonic()
            os.write(terminal.fd, b"\x15" + key.encode())
            seen = seen[-10:]
            while key.encode() not in seen:
                seen += os.read(terminal.fd, 1 << 16)
            times.append(time.monotonic() - started)
    return times


def make_files(project):
    for folder in range(2500):
        directory = project / f"package{folder // 50}" / f"module{folder}"
        directory.mkdir(parents=True)
        for file in range(20):
            (directory / f"source_{folder}_{file}.c").touch()


def make_sessions(project, env):
    (project.parent / "turns").write_text(json.dumps(
        {"type": "message", "role": "assistant", "content": PAGE * 100}) + "\n")
    subprocess.run(["raider", "-i", *SCRIPTED], input=b"the first prompt\n", cwd=project, env=env,
                   check=True, stdout=subprocess.DEVNULL)
    [first] = (project / ".raider/sessions").glob("*.jsonl")
    journal = first.read_text()
    for number in range(1999):
        name = f"20260101-000000-{number:04x}"
        copy = first.with_stem(name)
        copy.write_text(journal.replace(first.stem, name))
        copy.chmod(0o600)


def fresh_times(project, env, keys, text):
    """In five REPLs, so that nothing is cached in the process."""
    times = []
    for _ in range(5):
        with repl(project, env, SCRIPTED) as terminal:
            times.append(terminal.time_to(keys, text))
    return times


def milliseconds(seconds):
    return f"{1000 * seconds:,.1f} ms"


with scratch() as (project, env):
    (project.parent / "turns").write_text("")
    echoes = [took for _ in range(3) for took in echo_times(project, env)]
    row(f"REPL: echo of a key while 1 MB streams, median and worst of {len(echoes)}",
        f"{milliseconds(median(echoes))}, {milliseconds(max(echoes))}", target="16 ms")

with scratch() as (project, env):
    make_sessions(project, env)
    row("REPL: /resume picker with 2,000 sessions",
        milliseconds(median(fresh_times(project, env, "/resume\r", "1 of 2000"))), target="200 ms")

with scratch() as (project, env):
    (project.parent / "turns").write_text("")
    make_files(project)
    row("REPL: first @ search in 50,000 files",
        milliseconds(median(fresh_times(project, env, "@1234_7", "module1234/source_1234_7.c"))),
        target="100 ms")
