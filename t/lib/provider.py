#!/usr/bin/env python3
"""A scripted model server on 127.0.0.1.

It speaks OpenAI chat completions, OpenAI Responses, Anthropic messages and Gemini
generateContent, streaming or not as each request asks. Request N gets turn N of the script:

    with Provider([Turn(calls=[Call("bash", {"command": "ls"})]), Turn("done")]) as mock:
        run_agent(mock.url + "/v1")
    mock.requests[1].json(), mock.gaps()

Run on its own it serves a script from a JSON file, a list of objects with the fields of Turn
or, under "raw", of Raw: [{"calls": [{"name": "bash", "arguments": {}}]}, {"raw": {"status": 429}}]
"""

from __future__ import annotations

import argparse
import gzip
import json
import re
import socket
import socketserver
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Call:
    """A tool call. Arguments given as a string are sent as they are, valid JSON or not."""

    name: str
    arguments: Json | str

    @property
    def text(self) -> str:
        return self.arguments if isinstance(self.arguments, str) else json.dumps(self.arguments)


@dataclass(frozen=True)
class Turn:
    """A model reply, rendered in the dialect of the request that it answers.

    After `cut_after` bytes of the body the connection is closed; after `stall_after` bytes it
    stays open and silent. A negative count is taken from the end of the body.
    """

    text: str = ""
    calls: Sequence[Call] = ()
    input_tokens: int = 10
    output_tokens: int = 5
    cut_after: int | None = None
    stall_after: int | None = None


@dataclass(frozen=True)
class Raw:
    """An HTTP reply sent as it is; `cut_after` and `stall_after` as in Turn.

    It leaves in pieces, with a pause at each of `splits`: fractions of its length, in order.
    """

    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    cut_after: int | None = None
    stall_after: int | None = None
    splits: Sequence[float] = ()


@dataclass
class Request:
    """A request as received. Times are time.monotonic(); header names are lower case."""

    method: str
    path: str
    headers: dict[str, str]
    body: bytes
    received: float  # its last byte had arrived
    replied: float = 0.0  # the reply was handed to the socket
    client_port: int = 0  # the same for all requests of one connection

    def json(self) -> Json:
        document: Json = json.loads(self.body)
        return document

    @property
    def dialect(self) -> str | None:
        """A key of DIALECTS, or None when this is no request for a completion."""
        path = self.path.partition("?")[0].lower()
        found = (name for name, dialect in DIALECTS.items() if path.endswith(dialect.suffix))
        return next(found, None) if self.method == "POST" else None

    # These two search the bytes, since parsing megabytes per round would slow a long run.
    # Neither pattern can match inside a JSON string, where quotes are escaped.
    @property
    def streams(self) -> bool:
        return ":stream" in self.path or bool(re.search(rb'"stream"\s*:\s*true', self.body))

    @property
    def offers_tools(self) -> bool:
        return bool(re.search(rb'"tools"\s*:\s*\[\s*\{', self.body))


Hook = Callable[[int, Request], None]


def _event(data: Json, name: str | None = None) -> str:
    return (f"event: {name}\n" if name else "") + f"data: {json.dumps(data)}\n\n"


def _object(call: Call) -> Any:
    """The arguments for a dialect that embeds them as JSON; a string if they do not parse."""
    try:
        return json.loads(call.text)
    except ValueError:
        return call.text


def _chat(turn: Turn, uid: str, model: str) -> Json:
    message: Json = {"role": "assistant", "content": turn.text or None}
    if turn.calls:
        message["tool_calls"] = [
            {"id": f"call_{uid}_{i}", "type": "function",
             "function": {"name": call.name, "arguments": call.text}}
            for i, call in enumerate(turn.calls)
        ]
    return {
        "id": f"chatcmpl-{uid}", "object": "chat.completion", "created": 1, "model": model,
        "choices": [{"index": 0, "message": message,
                     "finish_reason": "tool_calls" if turn.calls else "stop"}],
        "usage": {"prompt_tokens": turn.input_tokens, "completion_tokens": turn.output_tokens,
                  "total_tokens": turn.input_tokens + turn.output_tokens},
    }


def _chat_events(turn: Turn, reply: Json) -> Iterator[str]:
    head = {**reply, "object": "chat.completion.chunk", "usage": None}
    choice = reply["choices"][0]

    def chunk(delta: Json, finish: str | None = None) -> str:
        return _event({**head, "choices": [{"index": 0, "delta": delta, "finish_reason": finish}]})

    yield chunk({"role": "assistant", "content": turn.text})
    for index, call in enumerate(choice["message"].get("tool_calls", [])):
        yield chunk({"tool_calls": [{"index": index, **call}]})
    yield chunk({}, choice["finish_reason"])
    yield _event({**head, "choices": [], "usage": reply["usage"]})
    yield "data: [DONE]\n\n"


def _responses(turn: Turn, uid: str, model: str) -> Json:
    output: list[Json] = [
        {"type": "function_call", "id": f"fc_{uid}_{i}", "call_id": f"call_{uid}_{i}",
         "name": call.name, "arguments": call.text, "status": "completed"}
        for i, call in enumerate(turn.calls)
    ]
    if turn.text:
        part = {"type": "output_text", "text": turn.text, "annotations": []}
        output.insert(0, {"type": "message", "id": f"msg_{uid}", "role": "assistant",
                          "status": "completed", "content": [part]})
    return {
        "id": f"resp_{uid}", "object": "response", "created_at": 1, "model": model,
        "status": "completed", "output": output,
        "usage": {"input_tokens": turn.input_tokens, "output_tokens": turn.output_tokens,
                  "total_tokens": turn.input_tokens + turn.output_tokens},
    }


def _responses_events(turn: Turn, reply: Json) -> Iterator[str]:
    def event(kind: str, **fields: Any) -> str:
        return _event({"type": f"response.{kind}", **fields}, f"response.{kind}")

    yield event("created", response={**reply, "status": "in_progress", "output": [], "usage": None})
    for index, item in enumerate(reply["output"]):
        at = {"output_index": index, "item_id": item["id"]}
        if item["type"] == "message":
            yield event("output_item.added", **at, item={**item, "content": []})
            yield event("content_part.added", **at, content_index=0,
                        part={**item["content"][0], "text": ""})
            yield event("output_text.delta", **at, content_index=0, delta=turn.text)
        else:
            yield event("output_item.added", **at, item={**item, "arguments": ""})
            yield event("function_call_arguments.delta", **at, delta=item["arguments"])
        yield event("output_item.done", **at, item=item)
    yield event("completed", response=reply)


def _anthropic(turn: Turn, uid: str, model: str) -> Json:
    content: list[Json] = [{"type": "text", "text": turn.text}] if turn.text else []
    content += [
        {"type": "tool_use", "id": f"toolu_{uid}_{i}", "name": call.name, "input": _object(call)}
        for i, call in enumerate(turn.calls)
    ]
    return {
        "id": f"msg_{uid}", "type": "message", "role": "assistant", "model": model,
        "content": content, "stop_reason": "tool_use" if turn.calls else "end_turn",
        "stop_sequence": None,
        "usage": {"input_tokens": turn.input_tokens, "output_tokens": turn.output_tokens},
    }


def _anthropic_events(turn: Turn, reply: Json) -> Iterator[str]:
    def event(kind: str, **fields: Any) -> str:
        return _event({"type": kind, **fields}, kind)

    yield event("message_start", message={**reply, "content": [], "stop_reason": None})
    calls = iter(turn.calls)
    for index, block in enumerate(reply["content"]):
        if block["type"] == "text":
            empty, delta = {**block, "text": ""}, {"type": "text_delta", "text": turn.text}
        else:
            empty = {**block, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": next(calls).text}
        yield event("content_block_start", index=index, content_block=empty)
        yield event("content_block_delta", index=index, delta=delta)
        yield event("content_block_stop", index=index)
    yield event("message_delta", usage={"output_tokens": turn.output_tokens},
                delta={"stop_reason": reply["stop_reason"], "stop_sequence": None})
    yield event("message_stop")


def _gemini(turn: Turn, uid: str, model: str) -> Json:
    parts: list[Json] = [{"text": turn.text}] if turn.text else []
    parts += [{"functionCall": {"name": call.name, "args": _object(call)}} for call in turn.calls]
    return {
        "responseId": uid, "modelVersion": model,
        "candidates": [{"index": 0, "content": {"role": "model", "parts": parts},
                        "finishReason": "STOP"}],
        "usageMetadata": {"promptTokenCount": turn.input_tokens,
                          "candidatesTokenCount": turn.output_tokens,
                          "totalTokenCount": turn.input_tokens + turn.output_tokens},
    }


def _gemini_events(turn: Turn, reply: Json) -> Iterator[str]:
    yield _event(reply)


@dataclass(frozen=True)
class Dialect:
    suffix: str  # how its path ends
    messages: str  # the request field that holds the conversation
    reply: Callable[[Turn, str, str], Json]
    events: Callable[[Turn, Json], Iterator[str]]


DIALECTS = {
    "chat": Dialect("/chat/completions", "messages", _chat, _chat_events),
    "responses": Dialect("/responses", "input", _responses, _responses_events),
    "anthropic": Dialect("/messages", "messages", _anthropic, _anthropic_events),
    "gemini": Dialect("generatecontent", "contents", _gemini, _gemini_events),
}


def _json_reply(status: int, document: Json) -> Raw:
    return Raw(status, {"Content-Type": "application/json"}, json.dumps(document).encode())


def _error(status: int, message: str) -> Raw:
    error = {"type": "invalid_request_error", "message": message}
    return _json_reply(status, {"type": "error", "error": error})


def _render(turn: Turn, request: Request, dialect: Dialect) -> Raw:
    named = re.search(rb'"model"\s*:\s*"([^"]*)"', request.body)
    reply = dialect.reply(turn, f"{time.time_ns():x}", named[1].decode() if named else "mock")
    if request.streams:
        kind, body = "text/event-stream", "".join(dialect.events(turn, reply))
    else:
        kind, body = "application/json", json.dumps(reply)
    return Raw(200, {"Content-Type": kind}, body.encode(), turn.cut_after, turn.stall_after)


def _side_reply(request: Request) -> Raw:
    path = request.path.partition("?")[0].lower()
    if request.dialect:
        wants_json = re.search(rb'"(application/json|json_schema|json_object)"', request.body)
        return _render(Turn("{}" if wants_json else "Untitled"), request, DIALECTS[request.dialect])
    if path.endswith("/models"):
        model = {"id": "mock", "object": "model"}
        return _json_reply(200, {"object": "list", "data": [model], "models": []})
    if path.endswith("tokens"):
        return _json_reply(200, {"input_tokens": 10, "totalTokens": 10})
    return _error(404, "no such endpoint")


class Provider(socketserver.ThreadingTCPServer):
    """Serves `script` for as long as it is used as a context manager.

    `requests` holds the requests that took a turn; one past the script's end gets a 400.
    `side_requests` holds the rest: model lists, token counts and, unless `needs_tools` is off,
    completions that offer no tools (titles, summaries). `on_request(index, request)` runs
    before each scripted reply, so whatever it does is not part of a gap. With a
    `certificate` (a PEM file that also holds its key) it speaks TLS.
    """

    daemon_threads = True
    allow_reuse_address = True
    request_queue_size = 256

    def __init__(
        self,
        script: Sequence[Turn | Raw],
        *,
        port: int = 0,
        needs_tools: bool = True,
        on_request: Hook | None = None,
        certificate: str | None = None,
    ) -> None:
        super().__init__(("127.0.0.1", port), _Connection)
        self.port: int = self.server_address[1]
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self.port}"
        if certificate:
            import ssl  # slow to load, and few tests need it

            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(
                self.socket, server_side=True, do_handshake_on_connect=False)
        self.script = list(script)
        self.requests: list[Request] = []
        self.side_requests: list[Request] = []
        self.closing = threading.Event()
        self.buffers: list[bytearray] = []  # reused, which keeps page faults out of the gaps
        self._needs_tools = needs_tools
        self._on_request = on_request
        self._lock = threading.Lock()

    def __enter__(self) -> Provider:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()

    def gaps(self) -> list[float]:
        """Seconds from each reply to the last byte of the next request: the client's own time."""
        return [b.received - a.replied for a, b in pairwise(self.requests)]

    def answer(self, request: Request) -> Raw:
        dialect = request.dialect
        if dialect is None or (self._needs_tools and not request.offers_tools):
            self.side_requests.append(request)
            return _side_reply(request)
        with self._lock:
            index = len(self.requests)
            self.requests.append(request)
        if self._on_request:
            self._on_request(index, request)
        turn = self.script[index] if index < len(self.script) else _error(400, "script exhausted")
        return turn if isinstance(turn, Raw) else _render(turn, request, DIALECTS[dialect])


class _Connection(socketserver.StreamRequestHandler):
    server: Provider
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(OSError, ValueError):  # the client went away, or does not speak HTTP
            while (request := self._read()) and self._send(request, self.server.answer(request)):
                pass

    def _read(self) -> Request | None:
        if not (start := self.rfile.readline()):
            return None
        method, path, _ = start.decode("latin-1").split()
        headers = {}
        while line := self.rfile.readline().strip():
            name, _, value = line.decode("latin-1").partition(":")
            headers[name.lower()] = value.strip()
        if headers.get("expect", "").lower() == "100-continue":
            self.connection.sendall(b"HTTP/1.1 100 Continue\r\n\r\n")
        if headers.get("transfer-encoding", "").lower() == "chunked":
            body, received = self._read_chunks()
        else:
            body, received = self._read_exactly(int(headers.get("content-length", 0)))
        if headers.get("content-encoding") == "gzip":
            body = gzip.decompress(body)
        return Request(method, path, headers, body, received, client_port=self.client_address[1])

    def _read_chunks(self) -> tuple[bytes, float]:
        chunks = []
        while size := int(self.rfile.readline().partition(b";")[0], 16):
            chunks.append(self.rfile.read(size))
            self.rfile.readline()
        self.rfile.readline()
        received = time.monotonic()
        return b"".join(chunks), received

    def _read_exactly(self, size: int) -> tuple[bytes, float]:
        try:
            buffer = self.server.buffers.pop()
        except IndexError:
            buffer = bytearray()
        if len(buffer) < size:
            buffer = bytearray(2 * size)
        view = memoryview(buffer)[:size]
        if self.rfile.readinto(view) != size:
            raise ConnectionError("request cut short")
        received = time.monotonic()
        body = bytes(view)
        self.server.buffers.append(buffer)
        return body, received

    def _send(self, request: Request, reply: Raw) -> bool:
        """Writes the reply; returns whether the connection stays open."""
        limit = reply.stall_after if reply.cut_after is None else reply.cut_after
        headers = {name.lower(): value for name, value in reply.headers.items()}
        body = reply.body[:limit]
        if headers.get("content-type") == "text/event-stream":
            headers["transfer-encoding"] = "chunked"
            body = b"%x\r\n%b\r\n" % (len(body), body) if body else b""
            body += b"0\r\n\r\n" if limit is None else b""
        else:
            headers.setdefault("content-length", str(len(reply.body)))
        lines = [f"HTTP/1.1 {reply.status} Mock", *(f"{k}: {v}" for k, v in headers.items())]
        data = "\r\n".join([*lines, "", ""]).encode() + (b"" if request.method == "HEAD" else body)
        request.replied = time.monotonic()  # before the write, which may yield to the client
        sent = 0
        for end in (int(fraction * len(data)) for fraction in reply.splits):
            self.connection.sendall(data[sent:end])
            sent = end
            time.sleep(0.0005)
        self.connection.sendall(data[sent:])
        if reply.stall_after is not None:
            self.server.closing.wait()
        if limit is None and request.headers.get("connection", "").lower() != "close":
            return True
        self.connection.shutdown(socket.SHUT_RDWR)
        return False


def load_turn(item: Json) -> Turn | Raw:
    if raw := item.get("raw"):
        return Raw(**{**raw, "body": raw.get("body", "").encode()})
    return Turn(**{**item, "calls": [Call(**call) for call in item.get("calls", [])]})


def load_script(path: Path) -> list[Turn | Raw]:
    return [load_turn(item) for item in json.loads(path.read_text())]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("script", type=Path, help="JSON file with the turns")
    parser.add_argument("--port", type=int, default=0, help="default: any free port")
    parser.add_argument("--no-tools", action="store_true", help="script toolless requests too")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save each request body here")
    args = parser.parse_args()

    def keep(index: int, request: Request) -> None:
        args.keep.mkdir(parents=True, exist_ok=True)
        (args.keep / f"{index:04}.json").write_bytes(request.body)

    with Provider(load_script(args.script), port=args.port, needs_tools=not args.no_tools,
                  on_request=keep if args.keep else None) as provider:
        print(provider.url, flush=True)
        with suppress(KeyboardInterrupt):
            provider.closing.wait()


if __name__ == "__main__":
    main()
