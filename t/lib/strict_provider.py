"""A scripted model that refuses what the real providers refuse: strict_provider.py DIRECTORY.

Below /ENGINE it speaks as that engine. It reads note.txt and dot.png, lists the files, and then
answers "done", signing each turn as that provider would. Requests are kept as ENGINE.N.json.
"""

import json
import sys
from itertools import count
from pathlib import Path

import strict_replies as replies
import strict_rules as rules
from provider import Provider, Raw

# By engine: its path, the check of a request, which counts the results in it, and the reply.
CHAT = ("/chat/completions", rules.chat, replies.chat)
MESSAGES = ("/v1/messages", rules.anthropic, replies.anthropic)
ENGINES = {
    **dict.fromkeys(["openai", "deepseek", "groq", "minimax", "cerebras", "openrouter"], CHAT),
    "mistral": ("/v1/chat/completions", *CHAT[1:]),
    "anthropic": MESSAGES,
    "anthropic-compat": MESSAGES,
    "responses": ("/responses", rules.responses, replies.responses),
    "perplexity-agent": ("/v1/agent", rules.responses, replies.responses),
    "gemini": ("/v1beta/models/m:streamGenerateContent?alt=sse", rules.gemini, replies.gemini),
    "ollama": ("/api/chat", rules.ollama, replies.ollama),
    "aki": ("/api/call/m", rules.aki, replies.aki),
}
# By the number of results so far.
ROUNDS = {0: [("read_file", {"path": "note.txt"}), ("read_file", {"path": "dot.png"})],
          2: [("list_files", {})]}
LISTS = {
    "/models": {"data": [{"id": "a"}, {"id": "b"}]},
    "/v1/models": {"data": [{"id": "a", "name": "A"}, {"id": "b"}]},
    "/v1/models?limit=1000": {"data": [{"id": "a"}], "has_more": True, "last_id": "a"},
    "/v1/models?limit=1000&after_id=a": {"data": [{"id": "b"}], "has_more": False},
    "/v1beta/models?pageSize=1000": {"models": [{"name": "models/a"}], "nextPageToken": "x="},
    "/v1beta/models?pageSize=1000&pageToken=x%3D": {"models": [{"name": "models/b"}]},
    "/api/tags": {"models": [{"name": "a"}, {"name": "b"}]},
    "/api/endpoints?key=test-key": {"endpoints": ["a", "b"]},
}


class Strict(Provider):
    numbers = count()

    def answer(self, request):
        engine = request.path.split("/")[1]
        path = request.path[1 + len(engine):]
        if request.method == "GET" or path == "/api/show":
            return Raw(200 if path in LISTS else 404, body=json.dumps(LISTS.get(path)).encode())
        Path(sys.argv[1], f"{engine}.{next(self.numbers):03}.json").write_bytes(request.body)
        wanted_path, check, reply = ENGINES[engine]
        try:
            rules.need(path == wanted_path, f"no such path: {path}")
            rules.common(engine, request)
            results = check(engine, request.json())
        except (rules.Refusal, LookupError, TypeError, ValueError) as refusal:
            return Raw(400, body=json.dumps({"error": {"message": repr(refusal)}}).encode())
        calls = [(rules.call_id(engine, results, index), *call)
                 for index, call in enumerate(ROUNDS.get(results, []))]
        text = "done" if not calls else "Looking." if results == 0 else ""
        return Raw(body=reply(engine, rules.signature(engine, results), text, calls).encode())


with Strict([]) as server:
    print(server.url, flush=True)
    server.closing.wait()
