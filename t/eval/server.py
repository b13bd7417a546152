"""Runs llama-server with the default model, as install.sh has laid them out in the cache."""

import contextlib
import re
import subprocess
import time
from pathlib import Path

MODEL_NAME = "SmolLM2-1.7B-Instruct"
TEMPLATE = Path(__file__).with_name("smollm2.jinja")


@contextlib.contextmanager
def serving(cache: Path, window: int, log: Path, port: int = 0):
    """Yields the server's URL once the model is loaded."""
    command = [cache / "llama/bin/llama-server", "--model", cache / f"{MODEL_NAME}-Q4_0.gguf",
               "--host", "127.0.0.1", "--port", str(port), "--offline", "--parallel", "1",
               "--ctx-size", str(window), "--device", "none", "--flash-attn", "off",
               # Calls repeat much of the context, so guessing ahead from it saves time.
               "--spec-type", "ngram-simple", "--spec-ngram-simple-size-n", "4",
               "--spec-ngram-simple-size-m", "8",
               "--jinja", "--chat-template-file", TEMPLATE]
    environment = {"LD_LIBRARY_PATH": str(cache / "llama/lib"),
                   "LD_PRELOAD": str(cache / "kernels/libggml-cpu.so")}
    with open(log, "wb") as output, subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=output,
            stderr=output) as server:
        try:
            while not (ready := re.search(rb"listening on (http://\S+)\s", log.read_bytes())):
                if server.poll() is not None:
                    raise SystemExit(f"eval: llama-server did not start; see {log}")
                time.sleep(0.05)
            yield ready[1].decode() + "/v1"
        finally:
            server.kill()
