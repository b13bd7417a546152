"""Kills runs of a scripted model at seeded random moments: crashes.py COUNT, in an empty folder.

Prints one JSON object for each run, with what was left on disk and how its resume went.
"""

import json
import os
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

EVENTS_BEFORE_THE_END = 18


def write_script(name, records):
    path = Path(name).resolve()
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return ["raider", "-n", "-e", "replay", "-o", f"file={path}", "--dangerously-skip-permissions"]


def turn(name, **arguments):
    return [{"type": "model.turn"}, {"type": "tool.call", "name": name, "arguments": arguments}]


def records_of(text):
    """All whole lines; only the last may be torn."""
    return [json.loads(line) for line in text.split(b"\n")[:-1]]


def crash(root, events, delay):
    run = subprocess.Popen([*WORK, "--events", "work"], cwd=root, start_new_session=True,
                           stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    for _ in range(events):
        run.stdout.readline()
    time.sleep(delay)
    os.killpg(run.pid, signal.SIGKILL)
    run.communicate(timeout=30)  # stderr ends with raider-supervise, which outlives the tools


def examine(root):
    report = {"changes": sorted(path.name for path in root.glob("made-*")), "recorded": []}
    for journal in root.glob(".raider/sessions/*.jsonl"):
        before = journal.read_bytes()
        records = records_of(before)
        report["recorded"] = [record["arguments"].get("path") or record["arguments"]["description"]
                              for record in records if record["type"] == "tool.call"]
        resumed = subprocess.run([*ANSWER, "--session", journal.stem, "--history", "full", "go on"],
                                 cwd=root, capture_output=True, text=True, timeout=30, check=False)
        report["resume"] = {"exit": resumed.returncode, "answer": resumed.stdout,
                            "notes": resumed.stderr,
                            "kept": journal.read_bytes().startswith(before)}
    report["changes_after"] = sorted(path.name for path in root.glob("made-*"))
    return report


def trial(number):
    chance = random.Random(number)
    root = Path(f"run{number}")
    root.mkdir()
    events = max(0, chance.randint(-3, EVENTS_BEFORE_THE_END))
    crash(root, events, chance.uniform(0, 0.001 if events else 0.004))
    return examine(root)


DONE = [{"type": "model.turn"}, {"type": "message", "role": "assistant", "content": "done"}]
ANSWER = write_script("answer.jsonl", DONE)
WORK = write_script("work.jsonl", [
    *turn("write_file", path="made-1", content="text"),
    *turn("bash", command=": >made-2", description="made-2"),
    *turn("write_file", path="made-3", content="text " * 20_000),
    *turn("bash", command=": >made-4", description="made-4"),
    *DONE])

with ThreadPoolExecutor(2) as pool:
    for result in pool.map(trial, range(int(sys.argv[1]))):
        print(json.dumps(result))
