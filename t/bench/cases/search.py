"""grep and glob on a tree of 50,000 files, and a few lines of a 2 GB file."""

import json
import random
import shlex
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from measure import BUILD, row, scratch, seconds, versus  # noqa: E402

RIPGREP = "rg --hidden --no-require-git"


def tool(name, **arguments):
    return f"{BUILD}/libexec/raider/raider-tool-{name} <<<{shlex.quote(json.dumps(arguments))}"


def write_tree(project):
    """Files of about 4 KB, 50 to a folder. One in 500 has the needle."""
    chance = random.Random(1)
    words = "int return if else value count index buffer result error size name open close".split()
    lines = [f"  {' '.join(chance.choices(words, k=7))};\n" for _ in range(5000)]
    (project / ".gitignore").write_text("*.o\nbuild/\n")
    for number in range(50_000):
        folder = project / f"part{number // 2500}" / f"module{number // 50}"
        folder.mkdir(parents=True, exist_ok=True)
        text = chance.choices(lines, k=100)
        if number % 500 == 0:
            text[50] = f"  find_needle({number});\n"
        (folder / f"file{number}.{'h' if number % 10 == 0 else 'c'}").write_text("".join(text))


def search():
    with scratch() as (project, env):
        write_tree(project)

        def time(command):
            return seconds(command, project, env, runs=5)

        for kind, pattern in [("a rare word", "find_needle"), ("a regex", r"[a-z]+_needle\([0-9]+"),
                              ("a word in every file", "return")]:
            ours = time(tool("grep", pattern=pattern, output_mode="files_with_matches"))
            what, quoted = f"`grep` for {kind}, 50,000 files", shlex.quote(pattern)
            versus(what, ours, "rg -l", time(f"{RIPGREP} -l {quoted} . | cat"), "0.83x")
            # Into a pipe: with /dev/null as its output, grep stops at the first match.
            versus(what, ours, "grep -rlE", time(f"grep -rlE {quoted} . | cat"), "1x")
        versus("`glob` for 5,000 of 50,000 files", time(tool("glob", pattern="**/*.h")),
               "rg --files", time(f"{RIPGREP} --files -g '*.h' . | cat"), "0.83x")


def read_large_file():
    with scratch() as (project, env):
        block = b"2027-01-02 09:00:00 INFO a request was served\n" * 21_740
        with (project / "large.log").open("wb") as log:
            for _ in range(2000):
                log.write(block)
        ours = seconds(tool("read_file", path="large.log", offset=1000, limit=50), project, env, 9)
        row("`read_file`, 50 lines near the start of 2 GB", f"{1000 * ours:.1f} ms",
            target="milliseconds")


search()
read_large_file()
