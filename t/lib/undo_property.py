"""Random trees and random runs: undo restores the tree, and its undo restores the run's result.

    undo_property.py SEED...        in an empty folder
"""
import json
import os
import random
import shlex
import subprocess
import sys
from pathlib import Path

NAMES = ["a", "b", "c d", "é", "-x", "new\nline", "a.b", "*"]
MODES = [0o644, 0o600, 0o755, 0o444, 0o640, 0o711]
BYTES = [b"", b"x", b"one\r\ntwo\r\n", b"\xef\xbb\xbfbom\n", b"\0\xff\xfe", b"no end", b"z" * 70000]


def state(root):
    found = {}
    for path in root.rglob("*"):
        name = path.relative_to(root)
        if name.parts[0] not in (".raider", ".git"):
            content = (os.readlink(path) if path.is_symlink()
                       else None if path.is_dir() else path.read_bytes())
            found[str(name)] = (oct(path.lstat().st_mode), content)
    return found


def some_path(rng):
    return "./" + "/".join(rng.choices(NAMES, k=rng.randint(1, 3)))


def plant(rng, root, count):
    for _ in range(count):
        path = root / some_path(rng)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if rng.random() < 0.15:
                path.symlink_to(rng.choice(NAMES))
            elif rng.random() < 0.1:
                path.mkdir(0o750)
            else:
                path.write_bytes(rng.choice(BYTES) + rng.randbytes(rng.randint(0, 2)))
                path.chmod(rng.choice(MODES))
        except OSError:
            pass  # something else is there


def some_call(rng, paths):
    def pick():
        return rng.choice(paths) if rng.random() < 0.7 else some_path(rng)

    one, two = shlex.quote(pick()), shlex.quote(pick())
    if rng.random() < 0.2:
        path = pick()
        return [("read_file", {"path": path}), ("write_file", {"path": path, "content": "new\n"})]
    return [("bash", {"command": rng.choice([
        f"rm -rf {one}", f"mv {one} {two}", f"cp -a {one} {two}", f"printf '\\0\\r\\n' >>{one}",
        f"chmod {rng.choice(['700', '755', '751'])} {one}", f"ln -sfn nowhere {one}",
        f"rm -rf {one}; mkdir -p {one}/sub; echo x >{one}/sub/f", f"rm -rf {one}; echo x >{one}",
        f"[ -f {one} ] && touch -r {one} ../time && printf Q 1<>{one} && touch -r ../time {one}",
    ])})]


def trial(seed):
    rng = random.Random(seed)
    root = Path(f"{seed}/root").resolve()
    root.mkdir(parents=True)

    def run(*command):
        subprocess.run(command, cwd=root, check=True, stdout=subprocess.DEVNULL)

    def expect(wanted, what):
        found = state(root)
        wrong = [name for name in {*found, *wanted} if found.get(name) != wanted.get(name)]
        assert not wrong, f"seed {seed}: {what} differs in {wrong}"

    run("git", "init", "-q")
    run("git", "config", "core.autocrlf", rng.choice(["false", "input"]))
    plant(rng, root, 25)
    run("git", "-c", "core.safecrlf=false", "add", ".")
    plant(rng, root, 15)

    states = [state(root)]
    for number in range(2):
        paths = [f"./{name}" for name in sorted(states[-1])]
        calls = [call for _ in range(12) for call in some_call(rng, paths)]
        calls.append(("bash", {"command": f"echo >run{number}"}))
        turns = [{"type": "tool.call", "name": name, "arguments": value} for name, value in calls]
        turns.append({"type": "message", "role": "assistant", "content": "Done."})
        (root.parent / "turns").write_text("".join(json.dumps(turn) + "\n" for turn in turns))
        run("raider", "-n", "--permission-mode", "bypassPermissions", "-e", "replay",
            "-o", "file=../turns", *["--continue"] * number, "Go")
        states.append(state(root))

    run("raider", "undo")
    expect(states[1], "undo")
    run("raider", "undo")
    expect(states[2], "the undo of undo")
    session = next((root / ".raider/sessions").glob("*.jsonl")).stem
    for wanted in (states[1], states[0]):
        run("raider", "undo", session)
        expect(wanted, "undo by session")


for argument in sys.argv[1:]:
    trial(int(argument))
