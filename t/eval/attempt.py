"""One attempt of one agent at one task, and the folder that keeps what came of it."""

import hashlib
import json
import subprocess
import tempfile
import time
from dataclasses import asdict, dataclass
from pathlib import Path

import transcript
from agents import Agent
from proxy import Limits, Model, Proxy
from sandbox import Sandbox
from tasks import CHECK_SECONDS, Task


@dataclass(frozen=True)
class Result:
    solved: bool
    held_out: bool
    capped: bool  # The agent was stopped at the cap on requests or seconds.
    requests: int
    input_tokens: int
    uncached_tokens: int
    output_tokens: int
    seconds: float


def fingerprint(settings: object, files: list[Path]) -> str:
    digest = hashlib.sha256(repr(settings).encode())
    for file in sorted(filter(Path.is_file, files)):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:6]


@dataclass(frozen=True)
class Attempt:
    agent: Agent
    task: Task
    seed: int
    folder: Path

    def task_fingerprint(self) -> str:
        return fingerprint("", list(self.task.folder.rglob("*")))

    def kept_result(self) -> Result | None:
        """Returns what an earlier run found, unless the task has changed since."""
        try:
            kept = json.loads((self.folder / "result.json").read_bytes())
        except FileNotFoundError:
            return None
        return Result(**kept) if kept.pop("task") == self.task_fingerprint() else None

    def run(self, model: Model, limits: Limits) -> Result:
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="eval-") as name:
            scratch = Path(name)
            self.task.lay_out(scratch)
            with Proxy(scratch / "proxy", model, limits, self.seed) as proxy:
                started = time.monotonic()
                status = self.run_agent(scratch, limits.seconds)
                seconds = time.monotonic() - started
            self.keep_evidence(scratch, proxy)
            # Neither of these says anything about the agent's work, so no result is kept.
            if proxy.server_failure:
                raise SystemExit(f"eval: the server at {model.url} failed: {proxy.server_failure}")
            if not proxy.exchanges:
                raise SystemExit(f"eval: {self.agent.name} sent no request; see {self.folder}")
            with open(self.folder / "check.log", "wb") as log:
                solved = self.task.check(scratch, (self.folder / "answer").read_bytes(), log)
        result = Result(solved=solved, held_out=self.task.held_out, seconds=round(seconds, 2),
                        capped=status is None or proxy.refused, **proxy.counts())
        draft = self.folder / "result.draft"
        draft.write_text(json.dumps(asdict(result) | {"task": self.task_fingerprint()}) + "\n")
        draft.replace(self.folder / "result.json")
        return result

    def run_agent(self, scratch: Path, seconds: int) -> int | None:
        for name, text in self.agent.home_files.items():
            (scratch / "home" / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / "home" / name).write_text(text)
        sandbox = Sandbox(scratch, self.agent.read_only, self.agent.environment, scratch / "proxy")
        with open(self.folder / "answer", "wb") as out, open(self.folder / "stderr", "wb") as err:
            return sandbox.run([*self.agent.command, self.task.prompt], seconds,
                               stdin=subprocess.DEVNULL, stdout=out, stderr=err)

    def keep_evidence(self, scratch: Path, proxy: Proxy):
        (self.folder / "exchanges.jsonl").write_text(
            "".join(json.dumps(asdict(exchange)) + "\n" for exchange in proxy.exchanges))
        (self.folder / "transcript.md").write_text(transcript.render(proxy.exchanges))
        # The model may have left links and git settings, so these are read from inside.
        scripts = {"changes.diff": "git diff HEAD; git status --short",
                   "journal.jsonl": "cat .raider/sessions/*.jsonl"}
        for name, script in scripts.items():
            with open(self.folder / name, "wb") as file:
                Sandbox(scratch).run(["sh", "-c", script], CHECK_SECONDS, stdout=file,
                                     stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
