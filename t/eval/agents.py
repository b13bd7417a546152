"""The agents that can be measured. Each keeps its default prompt and tools, and is told only
where the model is, how large its window is, and that it need not ask for permission."""

import json
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from sandbox import PROXY_URL


@dataclass(frozen=True)
class Agent:
    name: str
    command: list[str]  # The prompt follows it, and the answer is on its standard output.
    read_only: dict[str, Path]
    identity: list[Path]  # Results are measured anew when one of these files changes.
    environment: dict[str, str] = field(default_factory=dict)
    home_files: dict[str, str] = field(default_factory=dict)


def raider(program: Path, model: str, window: int) -> Agent:
    """`program` is bin/raider in a build folder or an install."""
    prefix = program.resolve().parents[1]
    parts = ["bin", "libexec/raider", "share/raider"]
    version = subprocess.check_output([program, "--version"], text=True, env={}).split()[1]
    return Agent(
        name=f"raider-{version}",
        command=["/agent/bin/raider", "-e", "openai", "-m", model, "-o", f"url={PROXY_URL}",
                 "-o", f"context_size={window}", "--permission-mode", "bypassPermissions", "--"],
        read_only={f"/agent/{part}": prefix / part for part in parts},
        identity=[*prefix.glob("bin/raider*"), *(prefix / parts[1]).glob("*"),
                  *(prefix / parts[2]).rglob("*")],
        # The load guard looks at the whole machine, which the model keeps busy.
        environment={"LOADGUARD_THROTTLE": "0"})


def pi(cache: Path, model: str, window: int) -> Agent:
    package = cache / "pi/node_modules/@earendil-works/pi-coding-agent/package.json"
    provider = {"baseUrl": PROXY_URL, "api": "openai-completions", "apiKey": "none",
                "models": [{"id": model, "contextWindow": window}]}
    # pi's defaults reserve more tokens than a small window has, so it would compact at every turn.
    compaction = {"reserveTokens": min(16384, window // 4),
                  "keepRecentTokens": min(20000, window // 4)}
    return Agent(
        name="pi-" + json.loads(package.read_bytes())["version"],
        command=["/node/bin/node", "/agent/node_modules/.bin/pi", "--provider", "eval",
                 "--model", model, "-p", "--"],
        read_only={"/agent": cache / "pi", "/node": cache / "node"},
        identity=[package],
        environment={"PI_OFFLINE": "1", "PI_TELEMETRY": "0", "PI_SKIP_VERSION_CHECK": "1"},
        home_files={".pi/agent/models.json": json.dumps({"providers": {"eval": provider}}),
                    ".pi/agent/settings.json": json.dumps({"compaction": compaction})})
