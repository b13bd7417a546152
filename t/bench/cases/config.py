"""What loading the configuration adds to a start, measured with `raider config explain`."""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))
from measure import row, scratch  # noqa: E402

RUNS = 40


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def usual_files(project, home):
    rules = json.dumps({"allow": [f"Bash(task-{n}:*)" for n in range(50)], "deny": ["Read(.env)"]})
    write(home / ".raider/config.yml", "engine: openai\nopenai:\n  model: gpt-4o\n")
    write(project / ".raider/config.yml", f"claude: true\npermissions: {rules}\n")
    write(project / ".claude/settings.json", f'{{"permissions": {rules}}}')


def claude_state(servers):
    def prepare(project, home):
        history = [{"display": "Find the bug in the parser. " * 8, "pastedContents": {}}] * 80
        projects = {f"/src/{n}": {"history": history, "mcpServers": {}} for n in range(400)}
        write(home / ".claude.json",
              json.dumps({"projects": projects, "mcpServers": servers}, indent=2))
        write(project / "CLAUDE.md", "Be brief.\n")
    return prepare


def explain_ms(project, env):
    started = time.monotonic()
    subprocess.run(["raider", "config", "explain"], cwd=project, env=env, check=True,
                   stdout=subprocess.DEVNULL)
    return 1000 * (time.monotonic() - started)


for what, prepare in (("three files with 100 trusted rules", usual_files),
                      ("a 10 MB ~/.claude.json without servers", claude_state({})),
                      ("a 10 MB ~/.claude.json with a server",
                       claude_state({"s": {"command": "true"}}))):
    with scratch() as empty, scratch() as (project, env):
        prepare(project, Path(env["HOME"]))
        subprocess.run(["raider", "trust"], cwd=project, env=env, check=True,
                       stdout=subprocess.DEVNULL)
        pairs = [(explain_ms(project, env), explain_ms(*empty)) for _ in range(RUNS)]
        ours, none = (median(times) for times in zip(*pairs))
        row(f"config explain, {what}", f"{ours:.1f} ms", f"no files: {none:.1f} ms",
            f"{ours - none:+.1f} ms")
