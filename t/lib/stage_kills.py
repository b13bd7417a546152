"""Kills one program of a scripted run at a seeded random moment: stage_kills.py COUNT.

Runs in an empty folder. Prints one JSON object for each run, with how it ended and what it left.
"""

import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

OLD, NEW = "old\n" * 20_000, "new\n" * 20_000
TURN = {"type": "model.turn"}
STAGES = ["raider-engine", "raider-supervise", "raider-journal"]
# For each way in: its arguments, its input, and the programs below the one that is started.
FRONTS = {
    "text": (["go"], "", [*STAGES, "raider-encode", "raider-tool"]),
    "json": (["--json", "go"], "", [*STAGES, "raider-encode"]),
    "rpc": (["--rpc"], '{"type":"prompt","content":"go"}\n', STAGES),
    "repl": (["-i"], "go\n", [*STAGES, "raider"]),
}
CASES = [(front, victim) for front, (*_, below) in FRONTS.items() for victim in [*below, "top"]]


def write_script(gate):
    """The last call waits for the gate, so no run ends before its kill."""
    calls = [("read_file", {"path": "file", "limit": 1}),
             ("edit_file", {"path": "file", "old_string": "old", "new_string": "new",
                            "replace_all": True}),
             ("bash", {"command": "setsid sleep 300 &", "run_in_background": True}),
             ("bash", {"command": f"until test -e {gate}; do sleep 0.01; done"})]
    records = [record for name, arguments in calls for record in
               (TURN, {"type": "tool.call", "name": name, "arguments": arguments})]
    # Twice: news of the background job can make for one more turn.
    records += 2 * [TURN, {"type": "message", "role": "assistant", "content": "ok"}]
    Path("script.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return Path("script.jsonl").resolve()


def read(path):
    try:
        return Path(path).read_bytes()
    except OSError:
        return b""


def find_below(pid, name):
    for child in read(f"/proc/{pid}/task/{pid}/children").split():
        comm = read(f"/proc/{int(child)}/comm").decode().strip()
        if comm == name[:15] or (name == "raider-tool" and comm.startswith(name)):
            return int(child)
        if found := find_below(int(child), name):
            return found
    return None


def kill(top, victim):
    while True:
        try:
            if pid := top if victim == "top" else find_below(top, victim):
                return os.kill(pid, signal.SIGKILL)
        except ProcessLookupError:
            pass
        time.sleep(0.001)


def processes_with(temporary):
    mark = f"TMPDIR={temporary}\0".encode()
    return [pid for pid in os.listdir("/proc")
            if pid.isdigit() and mark in read(f"/proc/{pid}/environ")]


def wait_for(condition):
    deadline = time.monotonic() + 10
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.001)


def trial(number):
    front, victim = CASES[number % len(CASES)]
    arguments, text, _ = FRONTS[front]
    chance = random.Random(number)
    root, temporary = Path(f"run{number}").resolve(), Path(f"tmp{number}").resolve()
    root.mkdir(), temporary.mkdir()
    (root / "file").write_text(OLD)
    Path("input").write_text(text)
    with open("input") as stdin, open("out", "w") as out, open("err", "w") as err:
        run = subprocess.Popen(["raider", "--dangerously-skip-permissions", *arguments], cwd=root,
                               stdin=stdin, stdout=out, stderr=err, start_new_session=True,
                               env={**os.environ, "TMPDIR": temporary, "RAIDER_REPLAY": SCRIPT})

    def journal():
        return b"".join(map(read, root.glob(".raider/sessions/*.jsonl")))

    # Counted in records, so that the moments spread over the run on a machine of any speed.
    records = chance.randint(0, 13)
    wait_for(lambda: journal().count(b"\n") >= records)
    time.sleep(chance.uniform(0, 0.002))
    kill(run.pid, victim)
    if victim == "raider-tool":
        (root / GATE).touch()
    status = run.wait(timeout=30)
    if victim in ("top", "raider"):  # the stages have to notice first
        wait_for(lambda: not processes_with(temporary))
    (root / GATE).unlink(missing_ok=True)
    lines = journal().split(b"\n")[:-1]
    return {"number": number, "front": front, "victim": victim, "status": status,
            "said": (read("err") + read("out")[-2000:]).decode(errors="replace"),
            "processes": processes_with(temporary),
            "files": os.listdir(temporary) + [name for name in os.listdir(root)
                                              if name not in ("file", ".raider")],
            "content": {OLD: "old", NEW: "new"}.get((root / "file").read_text(), "torn"),
            "journal": [json.loads(line)["type"] for line in lines]}


GATE = "gate"
SCRIPT = write_script(GATE)
for trial_number in range(int(sys.argv[1])):
    print(json.dumps(trial(trial_number)), flush=True)
