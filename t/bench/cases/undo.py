"""What checkpoints and scratch copies cost in a work tree of 50,000 files, and beside much data."""
import json
import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from measure import row, scratch, seconds, versus  # noqa: E402

FILES = 50_000
RECORD = "raider-checkpoint record"
COMMIT = ("git init -q && git -c core.bigFileThreshold=1 add . && git -c user.name=B "
          "-c user.email=b@example.invalid -c gc.auto=0 commit -qm Start")


def run_in(project, name, arguments, flags=""):
    turns = [{"type": "tool.call", "name": name, "arguments": arguments},
             {"type": "message", "role": "assistant", "content": "done"}]
    (project.parent / "turns").write_text("".join(json.dumps(turn) + "\n" for turn in turns))
    return f"raider -n --allow Bash -e replay -o file=../turns {flags} Go"


def one_line_run(untracked_mib):
    """Its time from the second run on, beside so many untracked files of 1 MiB, all different."""
    with scratch() as (project, env):
        for number in range(200):
            (project / f"f{number}.c").write_text(f"int value_{number};\n" * 100)
        subprocess.run(COMMIT, shell=True, cwd=project, env=env, check=True)
        (project / "data").mkdir()
        for number in range(untracked_mib):
            (project / f"data/{number}.bin").write_bytes(os.urandom(1024) * 1024)
        command = run_in(project, "bash", {"command": "echo x >>f0.c"})
        return seconds(command + " 2>/dev/null", project, env, runs=9)


versus("a one-line run beside 1 GB of untracked data (scripted model)", one_line_run(1024),
       "without the data", one_line_run(0), "0.5x")

with scratch() as (project, env):
    env["TMPDIR"] = str(project.parent)
    for number in range(FILES):
        path = project / f"d{number // 1000}/e{number // 50}/f{number}.c"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"int value_{number};\n" * 100)
    subprocess.run(COMMIT, shell=True, cwd=project, env=env, check=True)

    def took(command):
        return seconds(command + " 2>/dev/null", project, env)

    def run_of(name, arguments, flags=""):
        return run_in(project, name, arguments, flags)

    def show(what, time):
        row(f"{what}, 50,000 files in git", f"{1000 * time:,.1f} ms")

    status = took("git status --porcelain")
    show("first snapshot ever", took(f"rm -rf ~/.raider/undo; {RECORD}"))
    first = took(RECORD)
    versus("snapshot before a run's first change, 50,000 files in git", first, "git status", status)
    both = took(f"""echo '{{"type":"change.due"}}' | {RECORD}""")
    versus("snapshot at the end of a run, 50,000 files in git", both - first, "git status", status)
    show("a run that only reads (scripted model)",
         took(run_of("read_file", {"path": "d0/e0/f0.c"})))
    change = {"command": "echo x >>d0/e0/f0.c"}
    show("a run whose command changes a file (scripted model)", took(run_of("bash", change)))
    show("raider undo of that", took("raider undo"))
    show("the same run with --patch",
         seconds(run_of("bash", change, "--patch") + " 2>/dev/null", project, env, runs=1))
