"""Writes a llama model that answers "ok" to everything: tiny_gguf.py FILE.

Its one block has zero weights, so a token's embedding alone picks the next: every token leads to
"ok", and "ok" to the end of the text.
"""

import struct
import sys
from pathlib import Path

WIDTH, ALIGNMENT = 64, 32
TOKENS = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256)), "ok"]
KINDS = [2, 3, 3, *[6] * 256, 1]  # unknown, control, byte, normal
END, OK = 2, len(TOKENS) - 1
TYPES = {int: (4, "<I"), float: (6, "<f"), str: (8, "")}


def packed(value):
    if isinstance(value, str):
        return struct.pack("<Q", len(value)) + value.encode()
    return struct.pack(TYPES[type(value)][1], value)


def typed(value):
    if not isinstance(value, list):
        return packed(TYPES[type(value)][0]) + packed(value)
    kind = 5 if isinstance(value[0], int) else TYPES[type(value[0])][0]  # lists are signed
    return struct.pack("<IIQ", 9, kind, len(value)) + b"".join(map(packed, value))


def per_token(axis_of):
    """A row for each token: the unit vector along its axis, or zeros for None."""
    return [WIDTH, len(TOKENS)], [float(axis_of(token) == axis)
                                  for token in range(len(TOKENS)) for axis in range(WIDTH)]


SETTINGS = {
    "general.architecture": "llama", "llama.context_length": 32768, "llama.block_count": 1,
    "llama.embedding_length": WIDTH, "llama.feed_forward_length": WIDTH,
    "llama.attention.head_count": 1, "llama.attention.layer_norm_rms_epsilon": 1e-5,
    "tokenizer.ggml.model": "llama", "tokenizer.ggml.tokens": TOKENS,
    "tokenizer.ggml.scores": [0.0] * len(TOKENS), "tokenizer.ggml.token_type": KINDS,
    "tokenizer.ggml.bos_token_id": 1, "tokenizer.ggml.eos_token_id": END,
}
TENSORS = {
    "token_embd": per_token(lambda token: int(token == OK)),
    "output": per_token({OK: 0, END: 1}.get),
    **dict.fromkeys(["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"], ([WIDTH], [8.0] * WIDTH)),
    **{f"blk.0.{name}": ([WIDTH, WIDTH], [0.0] * WIDTH * WIDTH) for name in
       ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"]},
}

head, data = b"GGUF" + struct.pack("<IQQ", 3, len(TENSORS), len(SETTINGS)), b""
for name, value in SETTINGS.items():
    head += packed(name) + typed(value)
for name, (shape, weights) in TENSORS.items():
    head += packed(f"{name}.weight")
    head += struct.pack(f"<I{len(shape)}QIQ", len(shape), *shape, 0, len(data))
    data += struct.pack(f"<{len(weights)}f", *weights)
Path(sys.argv[1]).write_bytes(head + bytes(-len(head) % ALIGNMENT) + data)
