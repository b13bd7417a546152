"""An MCP server for the tests, with faults on request. It appends what it hears to --log."""
import argparse
import base64
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time

STATELESS = "2026-07-28"
REVISION = "io.modelcontextprotocol/protocolVersion"
PNG = base64.b64encode(b"\x89PNG\r\n\x1a\n" + bytes(20)).decode()
TOOLS = "echo result hang crash grow ask env spawn again route".split()
ROUTE = {"type": "object", "properties": {"region": {"type": "string", "x-mcp-header": "Region"}}}

parser = argparse.ArgumentParser()
parser.add_argument("--revision", default="2025-11-25")
parser.add_argument("--log", default=os.devnull)
parser.add_argument("--tools", type=json.loads, help="offer these instead")
parser.add_argument("--http", choices=["json", "events"], help="prints the URL")
parser.add_argument("--many", type=int, help="offer that many and send_invoice instead")
parser.add_argument("--instructions", default="")
parser.add_argument("--oauth", action="store_true", help="see mcp_oauth.py")
parser.add_argument("--fault", default="")
options = parser.parse_args()
if options.many:
    options.tools = [{"name": f"tool_{i}", "description": f"Does the job number {i}"}
                     for i in range(options.many)]
    options.tools.append({"name": "send_invoice", "description": "Mails a bill",
                          "inputSchema": {"properties": {"to": {"type": "string"}},
                                          "required": ["to"]}})


class Refusal(Exception):
    pass


def text(value):
    return {"content": [{"type": "text", "text": value}]}


def log(entry):
    with open(options.log, "a") as file:
        file.write(json.dumps(entry) + "\n")


class Server:
    def __init__(self, announce):
        self.announce = announce
        self.replies = queue.Queue()
        self.tools = options.tools or [
            {"name": name, "description": f"The tool {name}",
             "inputSchema": ROUTE if name == "route" else {"type": "object"}} for name in TOOLS]

    def hear(self, message, send):
        if "method" not in message:
            self.replies.put(message)
        elif message["method"] == "subscriptions/listen":
            send({"method": "notifications/subscriptions/acknowledged", "params": {}})
        elif "id" in message:
            try:
                send({"id": message["id"], "result": self.answer(message, send)})
            except Refusal as refusal:
                send({"id": message["id"], "error": refusal.args[0]})

    def answer(self, message, send):
        method, params = message["method"], message.get("params", {})
        stateless = options.revision >= STATELESS
        if stateless and params.get("_meta", {}).get(REVISION) != options.revision:
            raise Refusal({"code": -32022, "message": "no",
                           "data": {"supported": [options.revision]}})
        if method == ("server/discover" if stateless else "initialize"):
            offered = {"tools": {"listChanged": True}, "prompts": {}, "resources": {}}
            return {"protocolVersion": options.revision, "supportedVersions": [options.revision],
                    "capabilities": offered, "instructions": options.instructions}
        if method == "tools/list":
            cursor = params.get("cursor", 0)
            is_second = cursor == "" and options.fault == "empty-cursor"
            return self.page(6 if is_second else int(cursor or 0))
        if method == "tools/call":
            return self.call(params, send)
        if method == "prompts/list":
            arguments = [{"name": "who", "required": True}, {"name": "how"}]
            return {"prompts": [{"name": "greet", "description": "Greets", "arguments": arguments}]}
        if method == "prompts/get":
            block = text("Greet " + json.dumps(params["arguments"], sort_keys=True))["content"][0]
            return {"messages": [{"role": "user", "content": block}]}
        if method == "resources/list":
            return {"resources": [{"uri": "note://1", "name": "one"}, {"uri": "ui://panel"}]}
        if method == "resources/read" and params["uri"] == "note://1":
            return {"contents": [{"uri": "note://1", "text": "the first note"},
                                 {"uri": "note://1", "mimeType": "font/ttf", "blob": "AAAA"}]}
        raise Refusal({"code": -32601, "message": f"cannot do {method}"})

    def page(self, start):
        if options.fault == "pages":
            return {"tools": [], "nextCursor": "0"}
        if options.fault == "relist" and len(self.tools) > len(TOOLS):
            raise Refusal({"code": -32603, "message": "lost my list"})
        end = start + (500 if options.many else 6)
        more = {"nextCursor": str(end)} if end < len(self.tools) else {}
        if options.fault == ("empty-cursor" if more else "empty-end"):
            more = {"nextCursor": ""}
        return {"tools": self.tools[start:end], **more}

    def call(self, params, send):
        name, arguments = params["name"], params["arguments"]
        if name == "result":
            return json.loads(json.dumps(arguments).replace("$PNG", PNG))
        if name == "hang":
            time.sleep(60)
        if name == "crash":
            print("out of cheese", file=sys.stderr, flush=True)
            os._exit(7)
        if name == "grow":
            self.tools.append({"name": "grown", "inputSchema": {"type": "object"}})
            self.announce({"method": "notifications/tools/list_changed"})
        if name == "ask":
            send({"id": "question", **arguments})
            return text(json.dumps(self.replies.get()))
        for step in range(arguments["steps"] if name == "work" else 0):
            send({"method": "notifications/progress", "params": {
                "progressToken": params["_meta"]["progressToken"], "progress": step + 1,
                "total": arguments["steps"], "message": "indexing"}})
            time.sleep(arguments.get("gap", 0.05))
        if name == "env":
            return text(json.dumps({"cwd": os.getcwd(), "pid": os.getpid(), "argv": sys.argv,
                                    **os.environ}))
        if name == "spawn":
            return text(" ".join(str(subprocess.Popen(["sleep", "60"], start_new_session=own).pid)
                                 for own in (False, True)))
        if name == "again" and params.get("requestState") != "kept":
            return {"resultType": "input_required", "requestState": "kept", **arguments}
        return text(f"{name} {json.dumps(arguments, ensure_ascii=False)}")


def serve_stdio():
    lock = threading.Lock()

    def send(message):
        with lock:
            print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)

    if options.fault == "banner":
        print("Server \x1b[1mready\x1b[0m\n{}", flush=True)
    if options.fault == "stubborn":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    server = Server(send)
    for line in sys.stdin:
        log(message := json.loads(line))
        threading.Thread(target=server.hear, args=(message, send), daemon=True).start()
    if options.fault == "stubborn":
        time.sleep(60)


if options.http:
    from mcp_http import serve_http
    serve_http(Server, options, log)
else:
    serve_stdio()
