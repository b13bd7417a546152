"""What is measured. Each scenario gives some cells of an agent's column."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from statistics import median
from typing import Any

from agents import Tool
from processes import PeakMemory
from provider import DIALECTS, Hook, Request, Turn
from runs import ANSWER, Bench, Failed, Run, check_answer

Cells = dict[str, float | str]


# Rounds. Each returns marks that are in no tool call, so finding them proves that the tool ran.

def check_marks(run: Run, *patterns: str) -> Run:
    for index, request in enumerate(run.requests[1:]):
        if any(request.body.rfind(p.format(index).encode()) < 0 for p in patterns):
            raise Failed(f"no tool output in round {index + 1}", str(request.body[-600:]))
    return run


def shell_rounds(bench: Bench, on_request: Hook | None = None) -> Run:
    shell = bench.agent.shell
    turns = [Turn(calls=[shell.call(f"printf 'tick-%s-ok\\n' {i}")])
             for i in range(bench.size.loop)]
    return check_marks(bench.run(turns, on_request=on_request), "tick-{}-ok")


def file_rounds(bench: Bench, tool: Tool, argument: str, rounds: int, lines: int,
                on_request: Hook | None = None) -> Run:
    """Each round gets a file of its own, with `lines` lines of 80 bytes, through `tool`."""
    cwd, turns = bench.workdir(), []
    for i in range(rounds):
        filler = [f"{i:04} {n:03} ".ljust(79, "abcdefghij"[n % 10]) for n in range(lines)]
        path = cwd / f"{i:04}.txt"
        path.write_text("\n".join([f"first-{i}-ok", *filler, f"last-{i}-ok", ""]))
        turns.append(Turn(calls=[tool.call(argument.format(path))]))
    return check_marks(bench.run(turns, cwd, on_request), "first-{}-ok", "last-{}-ok")


def long_rounds(bench: Bench, on_request: Hook | None = None) -> Run:
    return file_rounds(bench, bench.agent.shell, "cat {}", bench.size.long, 100, on_request)


# Scenarios

def start(bench: Bench) -> Cells:
    run = bench.run()
    return {"to first request (ms)": 1000 * (run.requests[0].received - run.started),
            "one-answer wall (ms)": 1000 * run.wall}


def loop(bench: Bench) -> Cells:
    run = shell_rounds(bench)
    return {"median gap (ms)": 1000 * median(run.gaps), "CPU (s)": run.cpu}


def read(bench: Bench) -> Cells:
    if not bench.agent.read:
        return {}
    run = file_rounds(bench, bench.agent.read, "{}", bench.size.loop, lines=1)
    return {"median gap (ms)": 1000 * median(run.gaps)}


def long(bench: Bench) -> Cells:
    peak, window = PeakMemory(), min(20, bench.size.long // 2)

    def sample(index: int, _: Request) -> None:  # while the agent waits, to spare the gaps
        if index % 5 == 0:
            peak.sample()

    run = long_rounds(bench, sample)
    return {"gap, first rounds (ms)": 1000 * median(run.gaps[:window]),
            "gap, last rounds (ms)": 1000 * median(run.gaps[-window:]),
            "wall (s)": run.wall, "peak PSS (MiB)": peak.mib,
            "last request (KB)": len(run.requests[-1].body) / 1000}


def memory(bench: Bench) -> Cells:
    peak = PeakMemory()
    with peak.sampling(0.025):
        shell_rounds(bench, peak.sample)
    return {"peak PSS (MiB)": peak.mib}


def tls(bench: Bench) -> Cells:
    bench = bench.over_tls()
    bench.run()  # warms its HOME
    cells: Cells = {"one-answer wall (ms)": 1000 * bench.run().wall}
    if not bench.agent.shell:
        return cells
    return {**cells,
            "shell round (ms)": 1000 * median(shell_rounds(bench).gaps), **memory(bench)}


def prompt(bench: Bench) -> Cells:
    def count(tool: dict[str, Any]) -> int:
        group = tool.get("functionDeclarations") or tool.get("tools")
        return sum(map(count, group)) if group else 1

    request = bench.run().requests[0]
    return {"first request (bytes)": len(request.body),
            "tools": sum(map(count, request.json().get("tools", [])))}


def canonical(value: Any) -> Any:
    """Without cache markers, and a lone text block as its text: neither reaches the model."""
    if isinstance(value, dict):
        return {key: canonical(item) for key, item in value.items() if key != "cache_control"}
    if not isinstance(value, list):
        return value
    items = [canonical(item) for item in value]
    if len(items) == 1 and isinstance(items[0], dict) and items[0].keys() == {"type", "text"}:
        return items[0]["text"]
    return items


def prefix(bench: Bench) -> Cells:
    def parts(request: Request) -> list[Any]:
        body = canonical(request.json())
        fixed = [body.get(key) for key in ("tools", "system", "instructions", "systemInstruction")]
        return [fixed, *body[DIALECTS[str(request.dialect)].messages]]

    def rewrites(run: Run) -> int:
        return sum(new[:len(old)] != old for old, new in pairwise(map(parts, run.requests)))

    return {"rewrites in loop": rewrites(shell_rounds(bench)),
            "rewrites in long": rewrites(long_rounds(bench))}


def fan_out(bench: Bench) -> Cells:
    """Replies are held until every run has asked, so that all are alive for the sample."""
    count, peak, sampling = bench.size.fan_out, PeakMemory(), [0.0]

    def sample() -> None:
        began = time.monotonic()
        peak.sample()
        sampling[0] = time.monotonic() - began

    def hold(index: int, _: Request) -> None:
        with suppress(threading.BrokenBarrierError):
            barrier.wait(bench.size.timeout / 5)

    barrier = threading.Barrier(count, sample)
    cwds = [bench.workdir() for _ in range(count)]
    with bench.provider([Turn(ANSWER)] * count, hold) as mock:
        homes = [bench.home_for(cwd) for cwd in cwds]
        started = time.monotonic()
        processes = [bench.spawn(mock.url, cwd, home=home) for cwd, home in zip(cwds, homes)]
        ended = bench.wait(processes)
    for process, cwd in zip(processes, cwds, strict=True):
        check_answer(process, cwd)
    if barrier.broken:
        raise Failed("the runs were never all waiting at once")
    return {"wall (s)": ended - started - sampling[0], "total PSS (MiB)": peak.mib}


SCENARIOS: dict[str, Callable[[Bench], Cells]] = {
    "start": start, "loop": loop, "read": read, "long": long, "memory": memory, "TLS": tls,
    "prompt": prompt, "prefix": prefix, "fan-out": fan_out,
}
NEED_A_SHELL = {"loop", "long", "memory", "prefix"}
RUN_ONCE = {"prompt", "prefix"}
