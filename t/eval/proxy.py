"""Stands between an agent and the model's server, and treats every agent alike: it sets the
sampling, applies the caps, counts what the server reports, and keeps each exchange."""

import contextlib
import http.client
import http.server
import json
import socketserver
import threading
import urllib.error
import urllib.request
from dataclasses import dataclass, field
from pathlib import Path

AGENTS_CHOICES = ["max_completion_tokens", "top_p", "top_k", "min_p", "presence_penalty",
                  "frequency_penalty"]


@dataclass(frozen=True)
class Model:
    url: str
    name: str
    key: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Limits:
    window: int
    requests: int
    reply_tokens: int
    seconds: int
    temperature: float


@dataclass
class Exchange:
    request: dict
    status: int = 0
    reply: str = ""

    def documents(self) -> list[dict]:
        """Returns the events of a streamed reply, or the one document of any other."""
        events = [line[5:] for line in self.reply.split("\n") if line.startswith("data:")]
        documents = []
        for text in events or [self.reply]:
            with contextlib.suppress(ValueError):  # The end marker and a cut event are no JSON.
                documents.append(json.loads(text))
        return documents

    def usage(self) -> dict:
        return next((each["usage"] for each in reversed(self.documents()) if each.get("usage")), {})


class Proxy(socketserver.ThreadingUnixStreamServer):
    """Serves one attempt at one task, on a Unix socket, for the length of a `with` block."""

    daemon_threads = True  # An interrupted run does not wait for the model.

    def __init__(self, socket: Path, model: Model, limits: Limits, seed: int):
        super().__init__(str(socket), Handler)
        self.model, self.limits, self.seed = model, limits, seed
        self.exchanges: list[Exchange] = []
        self.relays: list[threading.Thread] = []
        self.refused = False
        self.server_failure: str | None = None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, interruption, *_):
        self.shutdown()
        self.server_close()
        if not interruption:
            for relay in self.relays:
                relay.join()

    def levelled(self, request: dict) -> dict:
        request = {name: value for name, value in request.items() if name not in AGENTS_CHOICES}
        if request.get("stream"):
            request["stream_options"] = {"include_usage": True}
        return request | {"model": self.model.name, "seed": self.seed,
                          "temperature": self.limits.temperature,
                          "max_tokens": self.limits.reply_tokens}

    def ask(self, request: dict):
        headers = {"Content-Type": "application/json"}
        if self.model.key:
            headers["Authorization"] = f"Bearer {self.model.key}"
        try:
            return urllib.request.urlopen(urllib.request.Request(
                self.model.url.rstrip("/") + "/chat/completions", json.dumps(request).encode(),
                headers), timeout=self.limits.seconds)
        except urllib.error.HTTPError as refusal:
            return refusal

    def counts(self) -> dict[str, int]:
        usages = [exchange.usage() for exchange in self.exchanges]
        tokens = sum(usage.get("prompt_tokens", 0) for usage in usages)
        cached = sum((usage.get("prompt_tokens_details") or {}).get("cached_tokens", 0)
                     for usage in usages)
        return {"requests": len(usages), "input_tokens": tokens, "uncached_tokens": tokens - cached,
                "output_tokens": sum(usage.get("completion_tokens", 0) for usage in usages)}


class Handler(http.server.BaseHTTPRequestHandler):
    server: Proxy

    def log_message(self, *_):
        pass

    def do_GET(self):
        self.refuse(404, "only chat completions are served")

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path != "/v1/chat/completions":
            return self.do_GET()
        if len(self.server.exchanges) >= self.server.limits.requests:
            self.server.refused = True
            return self.refuse(400, "this task has had all of its requests")
        exchange = Exchange(self.server.levelled(request))
        self.server.exchanges.append(exchange)
        self.server.relays.append(threading.current_thread())
        try:
            with self.server.ask(exchange.request) as reply:
                self.relay(reply, exchange)
        except TimeoutError:
            pass  # The attempt's own time has run out too.
        except (OSError, http.client.HTTPException) as error:
            self.server.server_failure = str(error)
            self.refuse(400, "the model's server failed")

    def relay(self, reply, exchange: Exchange):
        exchange.status = reply.status
        if reply.status in (401, 403, 404):
            self.server.server_failure = f"status {reply.status}"
        self.begin(reply.status, reply.headers.get_content_type())
        for line in reply:
            exchange.reply += line.decode(errors="replace")
            self.send(line)  # The reply is read to its end, where the counts are, in any case.

    def refuse(self, status: int, reason: str):
        self.begin(status, "application/json")
        self.send(json.dumps({"error": {"message": reason}}).encode())

    def begin(self, status: int, content_type: str):
        self.send(f"HTTP/1.1 {status} \r\nContent-Type: {content_type}\r\n"
                  "Connection: close\r\n\r\n".encode())

    def send(self, data: bytes):
        with contextlib.suppress(ConnectionError):
            self.wfile.write(data)
