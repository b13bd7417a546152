"""Checks with independent decoders that raider-encode loses nothing: encodings.py SEED COUNT"""
import io
import json
import random
import struct
import subprocess
import sys

import msgpack
import ruamel.yaml
import yaml

WORDS = [
    *"123 -1 +1 0x1F 0o17 017 0b1 1_000 1:30 1.5 .5 1e3 .inf -.INF .nan 2026-10-28 _ _1".split(),
    *"y N no Yes ON off true False null Null NULL ~ = << --- ... - ? : # & * ! | > % @ `".split(),
    *"' \" \\ { } [ ] , a: a#b /path word e5 inf NaN ü 日本語 ⛵ 😀".split(),
    *["", " ", "a: b", "a #b", "- a", "a ", "\n", "\n\n", "\r\n", "\n---\n", "\n...\n", "\n  a"],
    *map(chr, [*range(0x20), 0x7F, 0x80, 0x85, 0x9F, 0xA0, 0x2028, 0x2029, 0xD7FF, 0xE000]),
    *map(chr, [0xFDD0, 0xFEFF, 0xFFFD, 0xFFFE, 0xFFFF, 0x1FFFF, 0x10FFFF]),
    *["k" * 129, "long key " * 150],
]
SCALARS = [
    *[None, True, False, [], {}, 0, -1, -33, 128, 65536, 2**32, 2**53 + 1, 2**64 - 1, -(2**63)],
    *[0.0, -0.0, 1.0, 0.1, 0.5, 1790000002.4, 1e21, -1e21, 1e-7, 1.5e300, 5e-324, 1e15, 2.0**64],
]


def text(rng):
    return "".join(rng.choices([*WORDS, *["line\n", "word "] * 20], k=rng.randint(1, 4)))


def value(rng, depth):
    kind = rng.randrange(6 if depth else 4)
    if kind == 0:
        return rng.choice(SCALARS)
    if kind == 1:
        return struct.unpack(">d", rng.randrange(0x7FF << 52).to_bytes(8, "big"))[0]
    if kind < 4:
        return text(rng)
    items = [value(rng, depth - 1) for _ in range(rng.randrange(5))]
    return items if kind == 4 else {text(rng): item for item in items}


DECODERS = [
    ("json", "JSON", lambda data: [json.loads(line) for line in data.splitlines()]),
    ("msgpack", "MessagePack", lambda data: msgpack.Unpacker(io.BytesIO(data))),
    ("yaml", "YAML 1.1", yaml.safe_load_all),
    ("yaml", "YAML 1.2", ruamel.yaml.YAML(typ="safe", pure=True).load_all),
]


def encode(flag, events):
    lines = "".join(json.dumps(event) + "\n" for event in events).encode()
    return subprocess.check_output(["raider-encode", flag], input=lines)


def compare(name, expected, found):
    # As text, since 1 == 1.0 == True and 0.0 == -0.0.
    for pair in zip(expected, found, strict=True):
        ours, theirs = (json.dumps(side, sort_keys=True) for side in pair)
        if ours != theirs or pair[0] != pair[1]:
            sys.exit(f"{name} differs\nexpected: {ours[:2000]}\nfound:    {theirs[:2000]}")


def main(seed, count):
    rng = random.Random(seed)
    values = [*SCALARS, *({word: word} for word in WORDS), *(value(rng, 3) for _ in range(count))]
    # `z` comes last, so that each value also stands at the end of a document.
    events = [{"type": "sample", "time": 1790000002.4, "z": item} for item in values]
    stream = [{**event, "version": 1, "seq": seq} for seq, event in enumerate(events, 1)]
    result = {"status": "completed", "response": "no", "output": values[::3]}
    for flag, name, decode in DECODERS:
        compare(name, stream, decode(encode(f"--stream-{flag}", events)))
        document = encode(f"--{flag}", [{"type": "run.finished", **result}])
        found = [json.loads(document)] if flag == "json" else decode(document)
        compare(name, [{**result, "version": 1}], found)


main(int(sys.argv[1]), int(sys.argv[2]))
