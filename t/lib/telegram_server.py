"""A stand-in for the Bot API: telegram_server.py DIRECTORY TOKEN.

It serves the lines of DIRECTORY/updates until they are confirmed, and appends the messages that it
accepts to DIRECTORY/sent. It keeps these limits: 1 to 4096 UTF-16 units of text, and one message a
second in a chat. With a parse_mode it takes the marks out of the text. It prints its URL.
"""
import json
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

directory, token = Path(sys.argv[1]), sys.argv[2]
confirmed = 0
last_sent = {}


def get_updates(asked):
    global confirmed
    if (directory / "forgets").exists():
        asked["offset"] = confirmed = 0
    confirmed = max(confirmed, asked.get("offset", 0))
    deadline = time.monotonic() + asked.get("timeout", 0)
    while True:
        lines = (directory / "updates").read_text().split("\n")[:-1]
        updates = [u for u in map(json.loads, lines) if u["update_id"] >= confirmed]
        if updates or time.monotonic() > deadline:
            return 200, {"result": updates[:100]}
        time.sleep(0.02)


def send_message(asked):
    text, chat = asked["text"], asked["chat_id"]
    if not text.strip() or len(text.encode("utf-16-le")) > 2 * 4096:
        return 400, {"description": "Bad Request: message is too long"}
    if asked.get("parse_mode"):
        asked["text"] = text.translate(str.maketrans("", "", "_*`"))
    if time.monotonic() - last_sent.get(chat, -1) < 1:
        return 429, {"description": "Too Many Requests", "parameters": {"retry_after": 1}}
    last_sent[chat] = time.monotonic()
    with (directory / "sent").open("a") as sent:
        sent.write(json.dumps(asked) + "\n")
    return 200, {"result": {}}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        methods = {f"/bot{token}/getUpdates": get_updates, f"/bot{token}/sendMessage": send_message}
        method = methods.get(self.path, lambda _: (401, {"description": "Unauthorized"}))
        status, reply = method(asked)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps({"ok": status == 200, **reply}).encode())


with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
