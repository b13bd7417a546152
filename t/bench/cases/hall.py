"""The Hall under load: real raider processes with a replayed, scripted model."""

import json
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from measure import row, scratch  # noqa: E402

MISSIONS, CLIENTS = 1000, 20


def connect(project, kind, payload):
    with socket.socket(socket.AF_UNIX) as link:
        link.settimeout(120)
        link.connect(str(project / ".raider-hall.socket"))
        link.sendall(json.dumps({"type": kind, "payload": payload}).encode() + b"\n")
        return link.makefile()


def client(project):
    """Gives its missions one after the other, so that memory shows leaks and not the queue."""
    with connect(project, "subscribe", {"filter": "raider.done"}) as events:
        for _ in range(MISSIONS // CLIENTS):
            with connect(project, "command",
                         {"cmd": "spawn", "name": "bjorn", "mission": "Go " * 300}) as reply:
                run = json.loads(reply.readline())["id"]
            done = next(event for event in map(json.loads, events) if event["id"] == run)
            assert done["status"] == "completed", done
            memory.append(int(re.search(r"RssAnon:\s*(\d+)", status.read_text())[1]))


with scratch() as (root, env):
    (root / "model.jsonl").write_text('{"type":"message","role":"assistant","content":"ok"}\n')
    (root / ".raider-hall.yml").write_text("raiders: {bjorn: {}}\n")
    env["RAIDER_REPLAY"] = str(root / "model.jsonl")
    pid = int(subprocess.check_output(["raider", "hall", "start", "--daemon"], cwd=root, env=env))
    status, memory, started = Path(f"/proc/{pid}/status"), [], time.monotonic()
    try:
        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(client, [root] * CLIENTS))
    finally:
        subprocess.run(["raider", "hall", "stop"], cwd=root, env=env, check=True)
    elapsed = time.monotonic() - started

early, late = max(memory[:100]), max(memory[-100:])
row(f"Hall: {len(memory):,} missions from {CLIENTS} clients, all completed", f"{elapsed:.1f} s")
row("Hall: private memory in the last 100 missions", f"{late:,} KiB",
    f"in the first 100: {early:,} KiB", f"{late / early:.2f}x", "flat")
assert len(memory) == MISSIONS and late < 1.25 * early
