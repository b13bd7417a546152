"""Random trees, runs, kills and undos: no content that was there before an undo is out of reach
after it, an undo that fails changes nothing, and one that succeeds brings all old files back.

    nothing_lost_property.py SEED...        in an empty folder
"""
import hashlib
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

FOLDERS = [".", "src", "src/deep", "data", "data/deep", "node_modules"]
NAMES = ["a", "b", "c.log", ".env"]
IGNORED = "*.log\n.env\ndata/\nnode_modules/\n"
# The last two are over the limits for an ignored file and for any file. They are sparse.
SIZES = [0] * 8 + [(1 << 20) + 1, (32 << 20) + 1]


def fingerprint(head, size):
    """Each file's start is unique, so large ones need not be read to their end."""
    return hashlib.sha1(head[:4096]).hexdigest(), size


def state(root):
    found = {}
    for path in root.rglob("*"):
        name = path.relative_to(root)
        if name.parts[0] not in (".raider", ".git") and path.is_file():
            with path.open("rb") as file:
                found[str(name)] = fingerprint(file.read(4096), path.stat().st_size)
    return found


class Trial:
    def __init__(self, seed):
        self.seed, self.rng = seed, random.Random(seed)
        self.root = Path(f"{seed}/root").resolve()
        self.root.mkdir(parents=True)

    def run(self, *command):
        return subprocess.run(command, cwd=self.root, capture_output=True, stdin=subprocess.DEVNULL)

    def some_path(self):
        return f"{self.rng.choice(FOLDERS)}/{self.rng.choice(NAMES)}"

    def plant(self, count):
        for _ in range(count):
            path = self.root / self.some_path()
            if path.is_dir() or any(parent.is_file() for parent in path.parents):
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"{self.rng.random()}\n")
            os.truncate(path, self.rng.choice(SIZES) or path.stat().st_size)

    def some_command(self):
        files = sorted(set(state(self.root)) - {".gitignore"}) or ["a"]
        one, two, new = self.rng.choice(files), self.rng.choice(files), self.some_path()
        folder, text = self.rng.choice(FOLDERS[1:]), self.rng.random()
        return self.rng.choice([
            f"rm {one}", f"mv {one} {new}", f"mv {one} {two}", f"echo {text} >>{one}",
            f"echo {text} >{new}", f"echo {text} >{new}; truncate -s 33M {new}",
            f"head -c 99 {one} >{one}.gz; rm {one}", f"ls {folder} >packed; rm -r {folder}",
            f"mv {folder} moved{self.rng.choice(['', '.log'])}", f"chmod +x {one}",
            f"mv {one} swap; mv {two} {one}; mv swap {two}",
        ])

    def change(self, number):
        """One run, which is killed in a third of the cases while a process of it still writes."""
        command = "; ".join(self.some_command() for _ in range(self.rng.randint(1, 4)))
        command += f"; echo {number} >run{number}"
        is_killed = self.rng.random() < 0.33
        ready = self.root.parent / f"ready{number}"
        if is_killed:
            command += f"; trap 'echo bye >>run{number}; exit' TERM; sleep 99 & touch {ready}; wait"
        turns = [{"type": "tool.call", "name": "bash", "arguments": {"command": command}},
                 {"type": "message", "role": "assistant", "content": "Done."}]
        (self.root.parent / "turns").write_text("".join(json.dumps(turn) + "\n" for turn in turns))
        raider = subprocess.Popen(
            ["raider", "-n", "--permission-mode", "bypassPermissions", "-e", "replay",
             "-o", "file=../turns", "Go"],
            cwd=self.root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while is_killed and not ready.exists() and raider.poll() is None:
            time.sleep(0.005)
        if is_killed:
            raider.kill()
        raider.wait()
        return command

    def kept_by_last_undo(self, paths):
        newest = json.loads(self.run("raider-checkpoint", "list").stdout.splitlines()[0])
        shown = (self.run("raider-checkpoint", "show", newest["id"], path) for path in paths)
        return {fingerprint(it.stdout, len(it.stdout)) for it in shown if it.returncode == 0}

    def undo(self, what, *options):
        """Returns its remarks if it succeeded."""
        self.run("raider", "undo", "--dry-run")  # this waits for a run that was killed
        before = state(self.root)
        done = self.run("raider", "undo", *options)
        after = state(self.root)
        what = f"seed {self.seed}: {what}: undo {options}: {done.stdout} {done.stderr}"
        if done.returncode != 0:
            assert b"nothing is undone" in done.stderr or b"no change of" in done.stderr, what
            assert after == before, f"{what}: it failed, yet changed something"
            return None
        gone = {path: it for path, it in before.items() if it not in after.values()}
        assert set(gone.values()) <= self.kept_by_last_undo(gone), f"{what}: {gone} is lost"
        return what

    def go(self):
        self.run("git", "init", "-q")
        (self.root / ".gitignore").write_text(IGNORED)
        self.plant(8)
        self.run("git", "-c", "core.bigFileThreshold=1m", "-c", "core.compression=0", "add",
                 ".gitignore", *[path for path, it in state(self.root).items() if it[1] < 99])
        self.plant(10)
        for number in range(4):
            old = state(self.root)
            command = self.change(number)
            choice = self.rng.random()
            if choice < 0.2:
                self.plant(2)
                self.undo(command)
            elif choice < 0.4:
                self.undo(command, "--", self.rng.choice([*FOLDERS, *old]))
            elif what := self.undo(command):
                # Of a folder that build tools fill, undo knows only where it is.
                now = state(self.root)
                wrong = [path for path in old if now.get(path) != old[path]
                         and "node_modules" not in path and not self.is_grown_log(path, old, now)]
                assert not wrong, f"{what}: {wrong} did not come back"
                if choice < 0.7:
                    assert self.undo(f"the undo of {command}"), f"{what}: cannot be redone"
            else:
                self.undo(command, "--partial")

    @staticmethod
    def is_grown_log(path, old, now):
        return path.endswith(".log") and now.get(path, ("", 0))[1] > old[path][1] > 1 << 20


for argument in sys.argv[1:]:
    Trial(int(argument)).go()
