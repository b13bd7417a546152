"""What the policy and the sandbox add to a shell round, and how a huge command fares."""

import json
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from measure import row, scratch, seconds, versus  # noqa: E402

ROUNDS = 100

with scratch() as (project, env):
    turns = []
    for number in range(ROUNDS):
        turns += [{"type": "model.turn"},
                  {"type": "tool.call", "name": "bash", "arguments": {"command": f"echo {number}"}}]
    turns.append({"type": "message", "role": "assistant", "content": "done"})
    (project / "turns").write_text("".join(json.dumps(turn) + "\n" for turn in turns))
    rules = " ".join(f"--allow 'Bash(yes{n}:*)' --deny 'Bash(no{n}:*)'" for n in range(100))

    def round_with(flags):
        run = f"raider -n --no-session --fail-on-denied -e replay -o file=turns {flags} Go"
        return seconds(run, project, env) / ROUNDS

    free = round_with("--permission-mode bypassPermissions")
    for what, flags in [("under 200 rules", f"{rules} --allow 'Bash(echo:*)'"),
                        ("in the mode sandboxed", "--permission-mode sandboxed"),
                        ("on auto's read-only list", "--permission-mode auto")]:
        versus(f"shell round {what} (scripted model)", round_with(flags), "bypassPermissions", free)

    for number in range(2000):
        folder = project / "src" / str(number // 50) / str(number)
        folder.mkdir(parents=True)
        for name in range(10):
            (folder / f"{name}.c").touch()
    for number in range(10):
        (project / "src" / str(number) / ".env").write_text(f"KEY={number}\n")
    versus("shell round in the mode sandboxed, beside 20,000 files and 10 secret ones",
           round_with("--permission-mode sandboxed"), "bypassPermissions", free)

    subprocess.run("git init -q && git add src && git -c gc.auto=0 -c user.name=A "
                   "-c user.email=a@example.invalid commit -qm First && git gc -q",
                   shell=True, cwd=project, env=env, check=True)
    versus("shell round in the mode sandboxed, where git tracks those files",
           round_with("--permission-mode sandboxed"), "bypassPermissions", free)

    (project / "call").write_text(json.dumps({"command": "yes99 x; " * 13_000}))
    took = seconds(f'raider permissions check bash "$(cat call)" {rules}', project, env)
    row("deciding on a 114 KiB command of 13,000 parts under 200 rules", f"{1000 * took:,.1f} ms")
