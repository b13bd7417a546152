"""All that an agent starts. It stays among our descendants, since we are a subreaper."""

import ctypes
import os
import re
import resource
import signal
import socket
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

SYSTEM_PATH = "/usr/bin:/bin"
PR_SET_CHILD_SUBREAPER = 36


def isolate(argv: Sequence[str]) -> None:
    """Runs this script again with `argv` in a new network namespace, its environment cleared."""
    if os.environ.get("RAIDER_BENCH_ISOLATED") != "1":
        path = f"{SYSTEM_PATH}:/usr/sbin:/sbin"
        unshare = ["unshare", "-n"] if os.geteuid() == 0 else ["unshare", "-rn"]
        os.execvpe("unshare", [*unshare, "sh", "-c", 'ip link set lo up && exec "$@"', "sh",
                               sys.executable, "-B", sys.argv[0], *argv],
                   {"PATH": path, "RAIDER_BENCH_ISOLATED": "1"})
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("the network namespace has more than loopback")
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # unwinds, which ends the agents


def descendants() -> list[int]:
    children = defaultdict(list)
    for entry in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, IndexError):
            stat = Path("/proc", entry, "stat").read_bytes()
            children[int(stat.rpartition(b")")[2].split()[1])].append(int(entry))
    found = list(children[os.getpid()])
    for pid in found:
        found.extend(children[pid])
    return found


def end_descendants() -> None:
    while pids := descendants():
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        with suppress(ChildProcessError):
            os.wait()


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class PeakMemory:
    """The highest sum of PSS over all descendants among the samples taken."""

    def __init__(self) -> None:
        self._samples: list[int] = []

    @property
    def mib(self) -> float:
        return max(self._samples, default=0) / 1024

    def sample(self, *_: object) -> None:
        total = 0
        for pid in descendants():
            with suppress(OSError):
                rollup = Path(f"/proc/{pid}/smaps_rollup").read_bytes()
                total += sum(map(int, re.findall(rb"^Pss: +(\d+)", rollup, re.MULTILINE)))
        self._samples.append(total)

    @contextmanager
    def sampling(self, interval: float) -> Iterator[None]:
        stop = threading.Event()

        def keep_sampling() -> None:
            while not stop.wait(interval):
                self.sample()

        thread = threading.Thread(target=keep_sampling)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()
