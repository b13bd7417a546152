"""Prints each example of the docs that no test takes: unused_examples.py REPOSITORY"""

import re
import shlex
import sys
from pathlib import Path

repository = Path(sys.argv[1])
CALL = re.compile(r"""example ((?:README|man/\S+)\.md) ("(?:\\.|[^"])*"|'[^']*'|[^\s)]+)""")
FENCED = re.compile(r"^```.*\n((?:.*\n)*?)```$", re.MULTILINE)
INDENTED = re.compile(r"\n\n( {4}.*)")

texts = {}
for test in repository.glob("t/**/*.bats"):
    for page, word in CALL.findall(test.read_text()):
        texts.setdefault(page, []).append(shlex.split(word)[0].replace("\\$", "$"))

for page in ["README.md", *(f"man/{path.name}" for path in repository.glob("man/*.md"))]:
    body = re.sub(r"(?s)# SYNOPSIS\n.*?\n# ", "", (repository / page).read_text())
    blocks = FENCED.findall(body)
    taken = {next((block for block in blocks if text in block), "") for text in texts.get(page, [])}
    for block in [*blocks, *INDENTED.findall(FENCED.sub("", body))]:
        if block not in taken:
            print(f"{page}: {block.splitlines()[0]}")
