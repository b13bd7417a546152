"""A task is a folder: `prompt`, `project/`, and the executables `check` and `solution`.

Both run in a copy of the project. `check` reads the agent's answer on its standard input and
exits with 0 if the task is solved. `solution` solves it, and prints the answer if one is asked
for. A task that has a file `held-out` is never looked at while prompts and tools are tuned.
"""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from sandbox import Sandbox

CHECK_SECONDS = 30
GIT_IDENTITY = "[user]\n\tname = User\n\temail = user@example.com\n"
COMMIT_DATE = "2026-01-01T00:00:00Z"  # A fixed date gives every attempt the same commit.


@dataclass(frozen=True)
class Task:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def prompt(self) -> str:
        return (self.folder / "prompt").read_text().strip()

    @property
    def held_out(self) -> bool:
        return (self.folder / "held-out").exists()

    def lay_out(self, scratch: Path):
        """Makes `scratch`/home, and `scratch`/project as a git repository with one commit."""
        shutil.copytree(self.folder / "project", scratch / "project", symlinks=True)
        (scratch / "home").mkdir()
        (scratch / "home/.gitconfig").write_text(GIT_IDENTITY)
        dates = {"GIT_AUTHOR_DATE": COMMIT_DATE, "GIT_COMMITTER_DATE": COMMIT_DATE}
        script = "git init -q -b main && git add -A && git commit -q --allow-empty -m Start"
        if Sandbox(scratch, environment=dates).run(["sh", "-c", script], CHECK_SECONDS) != 0:
            raise SystemExit(f"eval: cannot set up '{self.name}' under bubblewrap")

    def check(self, scratch: Path, answer: bytes, log) -> bool:
        """The check runs what the model wrote, so it is confined too."""
        sandbox = Sandbox(scratch, read_only={"/task": self.folder})
        return sandbox.run(["/task/check"], CHECK_SECONDS, input=answer, stdout=log,
                           stderr=subprocess.STDOUT) == 0


def find(folder: Path, names: list[str]) -> list[Task]:
    """Returns the tasks of these names, or all of the folder's if there are none."""
    names = names or sorted(prompt.parent.name for prompt in folder.glob("*/prompt"))
    if not names:
        raise SystemExit(f"eval: '{folder}' holds no task")
    for name in names:
        for part in ("prompt", "project", "check"):
            if not (folder / name / part).exists():
                raise SystemExit(f"eval: the task '{folder / name}' has no '{part}'")
    return [Task(folder / name) for name in names]
