"""A scripted web server on loopback: web_server.py DIRECTORY [CERTIFICATE].

DIRECTORY/routes has a JSON line per route, and the last one for a path counts: `path`, `file` (the
body), `status`, `headers`, and a `manner` of "gzip", "drip", "endless" or "silent". Requests are
appended to DIRECTORY/requests. The server prints its port and runs until it is killed.
"""

import gzip
import json
import socket
import ssl
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

directory = Path(sys.argv[1])


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, _, query = self.path.partition("?")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        headers = {name.lower(): value for name, value in self.headers.items()}
        with open(directory / "requests", "a") as log:
            print(json.dumps({"method": self.command, "path": path, "query": query,
                              "headers": headers, "body": body}), file=log)
        routes = map(json.loads, (directory / "routes").read_text().splitlines())
        self.answer({route["path"]: route for route in routes}.get(path, {"status": 404}))

    do_POST = do_GET

    def log_message(self, *_):
        pass

    def answer(self, route):
        manner = route.get("manner")
        if manner == "silent":
            threading.Event().wait()
        body = Path(route["file"]).read_bytes() if "file" in route else b""
        self.send_response(route.get("status", 200))
        for name, value in route.get("headers", {}).items():
            self.send_header(name, value)
        if manner == "gzip":
            body = gzip.compress(body)
            self.send_header("Content-Encoding", "gzip")
        if manner in (None, "gzip"):
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
        while manner in ("drip", "endless"):
            self.wfile.write(body)
            time.sleep(0.2 if manner == "drip" else 0)


class Server(ThreadingHTTPServer):
    def __init__(self, family, address):
        self.address_family = family
        super().__init__(address, Handler)
        if len(sys.argv) > 2:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(sys.argv[2])
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever).start()

    def server_bind(self):  # the inherited one looks up our name
        self.socket.bind(self.server_address)


port = Server(socket.AF_INET, ("127.0.0.1", 0)).socket.getsockname()[1]
try:  # so that "localhost" means this server, whichever address is tried first
    Server(socket.AF_INET6, ("::1", port))
except OSError:
    pass
print(port, flush=True)
threading.Event().wait()
