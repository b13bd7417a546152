"""The file tools on 50 MB and on a wide folder, and a command that prints 1 GB."""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from measure import BUILD, row, scratch, seconds, versus  # noqa: E402

TEXT = "    result = compute(value, index) + offset;  // a line of code\n" * 780_000 + "the end\n"
GIGABYTE = "head -c 1000000000 /dev/zero"

with scratch() as (project, env):

    def tool(name, **arguments):
        (project / "arguments").write_text(json.dumps(arguments))
        return f"'{BUILD}/libexec/raider/raider-tool-{name}' <arguments"

    def compare(what, ours, name, theirs, runs=3):
        versus(what, seconds(ours, project, env, runs), name, seconds(theirs, project, env, runs))

    (project / "large").write_text(TEXT)
    # Each new text holds the old, so that an edit can be repeated. The tools flush their writes.
    compare("`edit_file`, one place in 50 MB",
            tool("edit_file", path="large", old_string="the end", new_string="the end."),
            "sed -i, sync", "sed -i 's/the end/&./' large && sync -d large")
    compare("`edit_file`, 780,000 places in 50 MB",
            tool("edit_file", path="large", old_string="value", new_string="values",
                 replace_all=True),
            "sed -i, sync", "sed -i 's/value/&s/' large && sync -d large", runs=1)
    compare("`write_file`, 50 MB", "rm -f new && " + tool("write_file", path="new", content=TEXT),
            "jq, sync", "rm new && jq -j .content arguments >new && sync -d new", runs=1)

    (project / "wide").mkdir()
    for number in range(20_000):
        (project / "wide" / f"file{number}.c").hardlink_to(project / "arguments")
    compare("`list_files`, the first of 20,000 names", tool("list_files", path="wide"),
            "ls -Ap", "ls -Ap wide")

    rules = (f"*.e{n}[ab]\nname{n}*\n*x{n}*\ndir{n}/\n**/gen{n}/**\n" for n in range(60))
    (project / "wide/.gitignore").write_text("".join(rules))
    compare("`glob`, 20,000 files and 300 rules to ignore",
            tool("glob", pattern="*.c", path="wide"),
            "rg --files", "rg --no-require-git --files wide | cat")

    (project / "pairs").write_text("foo bar\n" * 1_000_000)
    slow = tool("grep", pattern="foo.*zzz|bar", path="pairs", multiline=True, output_mode="count")
    row("`grep`, a multiline count that looks far ahead, 8 MB",
        f"{seconds(slow, project, env, 1):.1f} s", target="linear")

    plain = seconds(tool("bash", command="true"), project, env, 3)
    versus("`bash`, a command that leaves a child on its output",
           seconds(tool("bash", command="sleep 2 &"), project, env, 3), "without a child", plain)
    compare("`bash`, a command that prints 1 GB", tool("bash", command=GIGABYTE),
            "into tail -c", f"{GIGABYTE} | tail -c 15000", runs=1)
