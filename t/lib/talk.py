"""Sends stdin to a Unix socket or to 127.0.0.1:PORT, and prints all that comes back."""
import socket
import sys
from contextlib import suppress

address = sys.argv[1]
is_tcp = address.startswith("127.0.0.1:")
with socket.socket(socket.AF_INET if is_tcp else socket.AF_UNIX) as link:
    link.settimeout(20)
    link.connect(("127.0.0.1", int(address.split(":")[1])) if is_tcp else address)
    with suppress(ConnectionError):
        link.sendall(sys.stdin.buffer.read())
        if not is_tcp:  # an ACP port has to hang up by itself
            link.shutdown(socket.SHUT_WR)
    with suppress(ConnectionError):
        while data := link.recv(65536):
            sys.stdout.buffer.write(data)
