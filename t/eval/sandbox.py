"""Confines an agent or a check with bubblewrap, since a real model runs whatever it likes."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path

PROXY_PORT = 8080
PROXY_URL = f"http://127.0.0.1:{PROXY_PORT}/v1"
SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache",
          "/etc/passwd", "/etc/group", "/etc/perl"]
CHECKOUT = Path(__file__).resolve().parents[2]

# The sandbox has a loopback of its own. This joins one port of it to the proxy's socket.
RELAY = f"""
socat TCP-LISTEN:{PROXY_PORT},bind=127.0.0.1,fork,nodelay UNIX:/run/proxy </dev/null >&2 &
until grep -q ':{PROXY_PORT:04X} ' /proc/net/tcp; do sleep 0.005; done
exec "$@"
"""


@dataclass
class Sandbox:
    """Only `scratch`/project and `scratch`/home can be changed from inside."""

    scratch: Path
    read_only: dict[str, Path] = field(default_factory=dict)  # by the path that they have inside
    environment: dict[str, str] = field(default_factory=dict)
    proxy_socket: Path | None = None

    def command(self, program: list[str]) -> list[str]:
        words = ["bwrap", "--unshare-all", "--cap-drop", "ALL", "--die-with-parent",
                 "--new-session", "--clearenv", "--proc", "/proc", "--dev", "/dev",
                 "--tmpfs", "/tmp"]
        for path in SYSTEM:
            words += ["--ro-bind-try", path, path]
        for private in (CHECKOUT, Path.home()):
            if private.is_relative_to("/usr"):
                words += ["--tmpfs", str(private)]
        for inside, outside in self.read_only.items():
            words += ["--ro-bind", str(outside.resolve()), inside]
        words += ["--bind", str(self.scratch / "project"), "/project", "--chdir", "/project",
                  "--bind", str(self.scratch / "home"), "/home/user"]
        defaults = {"HOME": "/home/user", "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}
        for name, value in (defaults | self.environment).items():
            words += ["--setenv", name, value]
        if self.proxy_socket:
            words += ["--ro-bind", str(self.proxy_socket), "/run/proxy"]
            program = ["sh", "-c", RELAY, "sh", *program]
        return [*words, "--remount-ro", "/", "--", *program]

    def run(self, program: list[str], seconds: float, **streams) -> int | None:
        """Returns the exit status, or None if the time ran out. No process outlives the call."""
        try:
            # bwrap itself is process 1 inside, where its environment can be read.
            return subprocess.run(self.command(program), timeout=seconds,
                                  env={"PATH": "/usr/bin:/bin"}, **streams).returncode
        except subprocess.TimeoutExpired:
            return None
