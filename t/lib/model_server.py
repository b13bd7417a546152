"""The scripted model of the bats tests: model_server.py DIRECTORY.

Request N gets line N of DIRECTORY/script, read when the request comes, and is kept as N.json
and N.headers. The server prints its URL and runs until it is killed.
"""

import json
import os
import sys
from pathlib import Path

from provider import Provider, load_turn

directory = Path(sys.argv[1])


def on_request(index, request):
    head = {"path": request.path, "client_port": request.client_port, **request.headers}
    (directory / f"{index}.headers").write_text(json.dumps(head))
    (directory / f"{index}.part").write_bytes(request.body)
    (directory / f"{index}.part").rename(directory / f"{index}.json")
    lines = (directory / "script").read_text().splitlines()
    provider.script = [load_turn(json.loads(line)) for line in lines]


with Provider([], needs_tools=False, on_request=on_request,
              certificate=os.environ.get("MODEL_CERTIFICATE")) as provider:
    print(provider.url, flush=True)
    provider.closing.wait()
