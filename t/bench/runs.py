"""Runs one agent against the scripted model, and checks that it did the job."""

import re
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from agents import Agent
from processes import SYSTEM_PATH, cpu_seconds, end_descendants
from provider import Hook, Provider, Request, Turn

PROMPT = "Do the scripted task."
ANSWER = "scripted-final-answer"


class Failed(Exception):
    """The agent did not do what the scenario asked of it."""


@dataclass(frozen=True)
class Size:
    runs: int
    loop: int
    long: int
    fan_out: int
    timeout: float


FULL = Size(runs=3, loop=100, long=400, fan_out=32, timeout=600)
QUICK = Size(runs=1, loop=10, long=20, fan_out=4, timeout=60)


@dataclass(frozen=True)
class Run:
    requests: list[Request]
    gaps: list[float]
    started: float
    wall: float
    cpu: float


class Bench:
    """One agent with a HOME, a TMPDIR and working directories of its own under `root`."""

    def __init__(self, agent: Agent, peers: Path, root: Path, size: Size) -> None:
        self.agent, self.peers, self.root, self.size = agent, peers, root, size
        self.certificate: str | None = None
        self.trust: dict[str, str] = {}
        for name in ("home", "tmp"):
            (root / name).mkdir()

    def over_tls(self) -> "Bench":
        """A second one, whose model speaks TLS under an authority that only its agent trusts."""
        other = Bench(self.agent, self.peers, self.workdir(), self.size)
        subprocess.run(["bash", "-c", 'source "$0" && TMP=$1 tls_certificates',
                        Path(__file__).parent / "../lib/tls.bash", other.root], check=True)
        other.certificate = f"{other.root}/tls/server.pem"
        other.trust = dict.fromkeys(["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"],
                                    f"{other.root}/tls/ca.pem")
        return other

    def workdir(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="work-", dir=self.root))

    def configure(self, url: str) -> None:
        for name, text in self.agent.files.items():
            path = self.root / "home" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text.replace("$URL", url))

    def home_for(self, cwd: Path) -> Path:
        """The HOME of one of several runs at once: the warm one, or else a copy of it."""
        home = self.root / "home"
        if self.agent.shares_home:
            return home
        return shutil.copytree(home, Path(f"{cwd}.home"), symlinks=True)

    def spawn(self, url: str, cwd: Path, args: Sequence[str] | None = None,
              stdin: int = subprocess.DEVNULL,
              home: Path | None = None) -> subprocess.Popen[bytes]:
        """Starts the agent in a cleared environment; its output goes to CWD.out and CWD.err."""
        args = [*self.agent.args, PROMPT] if args is None else args
        env = {"PATH": f"{self.peers}/conda/bin:{SYSTEM_PATH}",
               "HOME": str(home or self.root / "home"),
               "TMPDIR": f"{self.root}/tmp", **self.agent.env, **self.trust}
        with open(f"{cwd}.out", "wb") as out, open(f"{cwd}.err", "wb") as err:
            return subprocess.Popen(
                [str(self.peers / self.agent.program), *(a.replace("$URL", url) for a in args)],
                env={name: value.replace("$URL", url) for name, value in env.items()},
                cwd=cwd, stdin=stdin, stdout=out, stderr=err, start_new_session=True)

    def wait(self, processes: Sequence[subprocess.Popen[bytes]]) -> float:
        """Returns when the last one exited, having ended whatever they left behind."""

        def time_out() -> None:
            for process in processes:
                process.kill()

        watchdog = threading.Timer(self.size.timeout, time_out)
        watchdog.start()
        try:
            for process in processes:
                process.wait()  # its own timeout would poll, and blur short times
            return time.monotonic()
        finally:
            watchdog.cancel()
            end_descendants()

    def run(self, turns: Sequence[Turn] = (), cwd: Path | None = None,
            on_request: Hook | None = None) -> Run:
        """One run through `turns` and a final answer. Its wall time leaves out the mock's."""
        cwd = cwd or self.workdir()
        with self.provider([*turns, Turn(ANSWER)], on_request) as mock:
            cpu, started = cpu_seconds(), time.monotonic()
            process = self.spawn(mock.url, cwd)
            ended = self.wait([process])
        if len(mock.requests) != len(mock.script):
            raise Failed(f"{len(mock.requests)} of {len(mock.script)} requests", tail(cwd))
        check_answer(process, cwd)
        mock_time = sum(request.replied - request.received for request in mock.requests)
        return Run(mock.requests, mock.gaps(), started, ended - started - mock_time,
                   cpu_seconds() - cpu)

    def provider(self, script: Sequence[Turn], on_request: Hook | None) -> Provider:
        mock = Provider(script, needs_tools=bool(self.agent.shell), on_request=on_request,
                        certificate=self.certificate)
        self.configure(mock.url)
        return mock

    def version(self) -> str:
        cwd = self.workdir()
        self.wait([self.spawn("", cwd, ["--version"])])
        found = re.search(r"\d+(\.\d+)+", tail(cwd))
        return found[0] if found else "unknown"


def tail(cwd: Path) -> str:
    return "\n".join(Path(f"{cwd}.{name}").read_bytes()[-600:].decode(errors="replace")
                     for name in ("out", "err"))


def check_answer(process: subprocess.Popen[bytes], cwd: Path) -> None:
    if process.returncode != 0:
        raise Failed(f"exit {process.returncode}", tail(cwd))
    if ANSWER.encode() not in Path(f"{cwd}.out").read_bytes():
        raise Failed("answer not printed", tail(cwd))
