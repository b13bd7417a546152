"""What the scripts in cases/ share. Each prints rows of one Markdown table."""

import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

BUILD = Path(sys.argv[1]).resolve()


@contextmanager
def scratch():
    """An empty project, and a cleared environment with a HOME of its own."""
    with tempfile.TemporaryDirectory(prefix="raider-bench-") as folder:
        project, home = Path(folder, "project"), Path(folder, "home")
        project.mkdir()
        home.mkdir()
        yield project, {"PATH": f"{BUILD}/bin:/usr/bin:/bin", "HOME": str(home), "LANG": "C.UTF-8"}


def seconds(command, cwd, env, runs=3):
    """The median wall time of a shell command, after one unmeasured run. It must succeed."""
    times = []
    for _ in range(runs + 1):
        started = time.monotonic()
        subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=cwd, env=env, check=True,
                       stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        times.append(time.monotonic() - started)
    return median(times[1:])


def peak_mib(command, cwd, env):
    """The largest resident size of any process of a shell command."""
    done = subprocess.run(["/usr/bin/time", "-f", "%M", "bash", "-c", command], cwd=cwd, env=env,
                          check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE)
    return int(done.stderr.split()[-1]) / 1024


def row(what, ours, reference="", ratio="", target=""):
    print(f"| {what} | {ours} | {reference} | {ratio} | {target} |", flush=True)


def versus(what, ours, name, theirs, target=""):
    """A row for two times in seconds; the ratio says how many times faster raider is."""
    row(what, f"{1000 * ours:,.1f} ms", f"{name}: {1000 * theirs:,.1f} ms",
        f"{theirs / ours:.2f}x", target)
