"""Reading journals: session show --events, raider-encode --stream-json and session list."""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from measure import peak_mib, row, scratch, seconds, versus  # noqa: E402

MB = 1_000_000
SOURCE_LINE = '12\t    if (name == "Tromsø") return open(path, O_RDONLY);  // the usual case\n'


def run_records(result_size):
    """One run with five tool rounds, whose results have about that many bytes."""
    content = (SOURCE_LINE * (result_size // len(SOURCE_LINE) + 1))[:result_size]
    yield {"type": "run.started", "engine": "replay", "cwd": "/src/app",
           "permission_mode": "default", "tools": ["read_file", "bash"]}
    yield {"type": "message", "role": "user", "content": "Why does the build fail?"}
    for number in range(1, 6):
        call = {"call": f"c{number}", "name": "read_file"}
        yield {"type": "model.usage", "model": "scripted", "purpose": "chat",
               "input_tokens": 900 * number, "output_tokens": 30}
        yield {"type": "tool.call", "status": "dispatched", "arguments": {"path": "a.c"}, **call}
        yield {"type": "tool.result", "status": "succeeded", "ok": True, "size": len(content),
               "content": content, **call}
    yield {"type": "message", "role": "assistant", "content": "A header is missing."}
    yield {"type": "run.finished", "status": "completed", "elapsed": 2.293}


def write_journal(project, number, size, result_size):
    """Whole runs up to at least `size` bytes. Gives the session's id and path."""
    session = f"20261028-091500-{number:04x}"
    path = project / ".raider" / "sessions" / f"{session}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    bodies = [json.dumps(record, ensure_ascii=False, separators=(",", ":"), sort_keys=True)[:-1]
              for record in run_records(result_size)]
    with path.open("wb") as journal:
        journal.write(b'{"id":"%s","seq":1,"type":"session.created","v":1}\n' % session.encode())
        seq = run = 1
        while journal.tell() < size:
            for body in bodies:
                seq += 1
                time = 1793178900 + seq / 997
                journal.write(f'{body},"run":"r{run}","seq":{seq},"time":{time:.5f},"v":1}}\n'
                              .encode())
            run += 1
    return session, path


def large_journal(kind, result_size):
    with scratch() as (project, env):
        large = write_journal(project, 1, 100 * MB, result_size)
        small = write_journal(project, 2, 10 * MB, result_size)
        jq = seconds(f"jq -c . {large[1]}", project, env, runs=1)
        for name, command in [("session show --events", "raider-journal show {0} --events"),
                              ("raider-encode --stream-json",
                               "raider-encode --stream-json < {1}")]:
            ours = seconds(command.format(*large), project, env)
            tenth = seconds(command.format(*small), project, env)
            what = f"`{name}`, 100 MB of {kind}"
            versus(what, ours, "jq -c .", jq, "3x")
            row(f"{what}: memory", f"{peak_mib(command.format(*large), project, env):.1f} MiB",
                target="under 32 MB")
            row(f"{what}: growth", f"{1000 * ours:,.1f} ms", f"10 MB: {1000 * tenth:,.1f} ms",
                f"{ours / tenth:.1f}x", "about 10x")


def many_sessions():
    with scratch() as (project, env):
        for number in range(2000):
            write_journal(project, number, 20_000, 1000)
        versus("`session list`, 2,000 sessions of 20 KB",
               seconds("raider-journal list", project, env), "jq -c .type",
               seconds("jq -c .type .raider/sessions/*.jsonl", project, env), "5x")


large_journal("8 KB results", 8000)
large_journal("small records", 40)
many_sessions()
