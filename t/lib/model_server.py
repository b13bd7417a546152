"""The scripted model of the bats tests: model_server.py DIRECTORY.

A request gets the first unused line of DIRECTORY/script, read when the request comes; a line with
a "prompt" goes only to the conversation that began with it. Request N is kept as N.json and
N.headers. The server prints its URL and runs until it is killed.
"""

import json
import os
import sys
import threading
from pathlib import Path

from provider import Provider, Raw, load_turn

directory = Path(sys.argv[1])
lock, turns, used = threading.Lock(), {}, set()


def next_turn(items, request):
    for number, item in enumerate(items):
        prompt = item.pop("prompt", None)
        if number not in used and (prompt is None or first_prompt(request).endswith(prompt)):
            used.add(number)
            return load_turn(item)
    return Raw(400, body=b'{"error":{"message":"script exhausted"}}')


def first_prompt(request):
    return next(m["content"] for m in request.json()["messages"] if m["role"] == "user")


def on_request(index, request):
    head = {"path": request.path, "client_port": request.client_port, **request.headers}
    (directory / f"{index}.headers").write_text(json.dumps(head))
    (directory / f"{index}.part").write_bytes(request.body)
    (directory / f"{index}.part").rename(directory / f"{index}.json")
    lines = (directory / "script").read_text().splitlines()
    with lock:
        turns[index] = next_turn([json.loads(line) for line in lines], request)
        provider.script = [turns.get(i) for i in range(max(turns) + 1)]


with Provider([], needs_tools=False, on_request=on_request,
              certificate=os.environ.get("MODEL_CERTIFICATE")) as provider:
    print(provider.url, flush=True)
    provider.closing.wait()
