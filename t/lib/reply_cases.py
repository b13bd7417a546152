"""Feeds stored replies to raider-engine, whole and split at random bytes: reply_cases.py PATH.

PATH is a folder of NAME.json and NAME.body, or one file in which each case starts with a line
`=== NAME JSON`. The JSON has `engine`, `expect` and perhaps `status` and `content_type`.
"""

import json
import random
import subprocess
import sys
from pathlib import Path

from provider import Provider, Raw

QUESTION = b'{"type":"message","role":"user","content":"hi"}\n'


class Repeater(Provider):
    reply = Raw()

    def answer(self, request):
        return self.reply


def cases(path):
    if path.is_dir():
        for file in sorted(path.glob("*.json")):
            yield file.stem, json.loads(file.read_text()), file.with_suffix(".body").read_bytes()
        return
    for section in path.read_text().split("=== ")[1:]:
        head, _, body = section.partition("\n")
        name, _, case = head.partition(" ")
        for suffix, newline in ("", "\n"), (" with CRLF", "\r\n"):
            yield name + suffix, json.loads(case), body.replace("\n", newline).encode()


def decode(engine, url):
    command = ["raider-engine", "--deltas", "-e", engine, "-m", "m", "-o", f"url={url}",
               "-o", "max_retries=0"]
    output = subprocess.run(command, input=QUESTION, stdout=subprocess.PIPE).stdout
    seen = {"text": "", "deltas": "", "thoughts": "", "tool_calls": []}
    for record in map(json.loads, output.splitlines()):
        if record["type"] == "tool.call":
            seen["tool_calls"].append({key: record[key] for key in ("name", "arguments")})
        elif record["type"] != "model.unfinished":
            part = {"message.delta": "deltas", "reasoning.delta": "thoughts"}
            seen[part.get(record["type"], "text")] += record.get("content", "")
            seen.update(record)
    return seen


def fits(seen, expect):
    if "error_contains" in expect:
        return expect["error_contains"] in seen.get("error", "") and not seen["tool_calls"]
    return "error" not in seen and seen["deltas"] == seen["text"] and seen == seen | expect


def main():
    randomly, count, wrong = random.Random(1), 0, 0
    with Repeater([]) as server:
        for name, case, body in cases(Path(sys.argv[1])):
            count += 1
            headers = {"content-type": case.get("content_type", "text/event-stream")}
            for pauses in 0, 16:
                splits = sorted(randomly.random() for _ in range(pauses))
                server.reply = Raw(case.get("status", 200), headers, body, splits=splits)
                seen = decode(case["engine"], server.url)
                if not fits(seen, case["expect"]):
                    wrong += 1
                    print(f"{name}, {pauses} pauses:\n  wanted {case['expect']}\n  got {seen}")
    print(f"{count} cases, {wrong} wrong")
    return int(wrong > 0 or count == 0)


if __name__ == "__main__":
    sys.exit(main())
