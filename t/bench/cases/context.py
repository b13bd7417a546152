"""What building the context adds to a run of one turn, against a replayed model."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))
from measure import row, scratch  # noqa: E402

RUNS = 60
DESCRIPTION = "Use this when the task is about topic {}, its tests or its release notes. " * 3


def times_ms(project, env):
    """The time of a run without and with --bare. The two take turns, to share any noise."""
    script = project.parent / "script.jsonl"
    script.write_text('{"type":"message","role":"assistant","content":"ok"}\n')
    command = ["raider", "--no-session", "-n", "-e", "replay", "-o", f"file={script}", "hi"]
    usual, bare = [], []
    for _ in range(RUNS):
        for times, extra in ((usual, []), (bare, ["--bare"])):
            started = time.monotonic()
            subprocess.run(command + extra, cwd=project, env=env, check=True,
                           stdout=subprocess.DEVNULL)
            times.append(1000 * (time.monotonic() - started))
    return median(usual), median(bare)


def write_skills(project, count):
    for number in range(count):
        folder = project / f".claude/skills/topic-{number}"
        folder.mkdir(parents=True)
        (folder / "SKILL.md").write_text(
            f"---\nname: topic-{number}\ndescription: {DESCRIPTION.format(*[number] * 3)}\n---\n"
            + "Read the notes first, then change one thing at a time and check it.\n" * 60)


for what, count, target in (("an empty project", 0, "under 0.5 ms more"),
                            ("200 skills of 4 KB", 200, "under 10 ms more"),
                            ("2,000 skills of 4 KB", 2000, "linear")):
    with scratch() as (project, env):
        write_skills(project, count)
        usual, bare = times_ms(project, env)
        row(f"one-turn run, {what}", f"{usual:.1f} ms", f"--bare: {bare:.1f} ms",
            f"{usual - bare:+.1f} ms", target)
