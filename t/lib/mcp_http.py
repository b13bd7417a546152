"""The streamable HTTP transport of mcp_server.py, on loopback."""
import json
import queue
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from mcp_oauth import Authority


def serve_http(make_server, options, log):
    unasked = queue.Queue()
    server = make_server(unasked.put)
    sessions = []
    authority = Authority(options.fault, log) if options.oauth else None

    class Handler(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def head(self, status, kind="application/json", **headers):
            self.send_response(status)
            for name, value in {"Content-Type": kind, **headers}.items():
                self.send_header(name, value)
            self.end_headers()

        def event(self, message):
            self.wfile.write(f"data: {json.dumps({'jsonrpc': '2.0', **message})}\r\n\r\n".encode())

        def note(self, message):
            headers = {name.lower(): value for name, value in self.headers.items()}
            log({"verb": self.command, "path": self.path, "headers": headers, **message})

        def stand(self):
            while True:
                self.event(unasked.get())

        def do_GET(self):
            if authority and authority.handles(self):
                return
            self.note({})
            if self.path != "/mcp":
                return self.head(404)
            self.head(200, "text/event-stream")
            self.stand()

        def do_DELETE(self):
            self.note({})
            self.head(200)

        def is_diverted(self, method):
            session = self.headers["Mcp-Session-Id"]
            if self.path == "/moved":
                self.head(307, Location="/mcp")
            elif self.path == "/away":
                self.head(307, Location=f"http://localhost:{self.server.server_port}/mcp")
            elif self.path == "/locked":
                self.head(401)
            elif self.path == "/page":
                self.head(200, "text/html")
                self.wfile.write(b"<h1>Welcome</h1>")
            elif options.fault == "forget" and method == "tools/call" and session == "s1":
                self.head(404)
            else:
                return False
            return True

        def do_POST(self):
            if authority and authority.handles(self):
                return
            message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            method = message.get("method")
            self.note(message)
            if self.is_diverted(method) or (authority and authority.refuses_call(self, message)):
                return
            headers = {}
            if method == "initialize":
                sessions.append(f"s{len(sessions) + 1}")
                headers["Mcp-Session-Id"] = sessions[-1]
            if not method or "id" not in message:
                self.head(202)
                server.hear(message, None)
            elif options.http == "events" or method == "subscriptions/listen":
                self.head(200, "text/event-stream", **headers)
                server.hear(message, self.event)
                if method == "subscriptions/listen":
                    self.stand()
            else:
                def send(reply):
                    self.head(400 if "error" in reply else 200, **headers)
                    self.wfile.write(json.dumps({"jsonrpc": "2.0", **reply}).encode())
                server.hear(message, send)

    listener = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(f"http://127.0.0.1:{listener.server_port}", flush=True)
    listener.serve_forever()
