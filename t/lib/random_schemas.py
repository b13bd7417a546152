"""Compares raider-validate with the jsonschema package: random_schemas.py SEED COUNT."""

import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

from jsonschema import Draft202012Validator

dice = random.Random(int(sys.argv[1]))
NAMES = ["a", "b", "ab", "1", "a/b", "é", ""]
SCALARS = [None, True, False, 0, 1, 2, -1, 1.0, 1.5, 4, "true", "1.5", "null", *NAMES]
TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"]


def some(items, least=0):
    return dice.sample(items, dice.randint(least, 3))


def value(depth=2):
    kind = dice.randrange(4) if depth else 0
    if kind == 2:
        return [value(depth - 1) for _ in range(dice.randrange(4))]
    return {name: value(depth - 1) for name in some(NAMES)} if kind == 3 else dice.choice(SCALARS)


def schema(depth, may_refer):
    if dice.random() < 0.15:
        return dice.random() < 0.6

    def inner():
        return schema(depth - 1, may_refer)

    makers = {
        "type": lambda: dice.choice([dice.choice(TYPES), some(TYPES, 1)]),
        "const": lambda: value(1),
        "enum": lambda: [value(1) for _ in range(3)],
        "required": lambda: some(NAMES),
        "dependentRequired": lambda: {dice.choice(NAMES): some(NAMES)},
        "uniqueItems": lambda: dice.random() < 0.8,
        "pattern": lambda: dice.choice(["^a", "b$", "^.$", r"\u00e9"]),
        "multipleOf": lambda: dice.choice([0.5, 2]),
        "minimum maximum exclusiveMinimum exclusiveMaximum": lambda: dice.choice([0, 1, 1.5]),
        "minLength maxLength minItems maxItems minProperties maxProperties":
            lambda: dice.randrange(3),
    }
    if depth:
        makers |= {
            "not if then else contains propertyNames additionalProperties items": inner,
            "allOf anyOf oneOf prefixItems": lambda: [inner() for _ in range(dice.randint(1, 2))],
            "properties dependentSchemas": lambda: {name: inner() for name in some(NAMES)},
            "patternProperties": lambda: {name: inner() for name in some(["^a", "b", "1"])},
        }
    if may_refer:
        makers["$ref"] = lambda: "#/$defs/shared"
    rows = [(keyword, make) for keywords, make in makers.items() for keyword in keywords.split()]
    return {keyword: make() for keyword, make in dice.sample(rows, dice.randint(1, 4))}


verdicts = Counter()
for _ in range(int(sys.argv[2])):
    whole = {"$defs": {"shared": schema(1, False)}, "allOf": [schema(2, True)]}
    instance = value()
    Path("random.json").write_text(json.dumps(whole))
    ours = subprocess.run(["raider-validate", "random.json"], input=json.dumps(instance),
                          text=True, capture_output=True)
    fits = Draft202012Validator(whole).is_valid(instance)
    agrees = ours.returncode == (0 if fits else 1) and not ours.stderr
    verdicts[fits if agrees else "differs"] += 1
    if not agrees:
        print(json.dumps(whole), json.dumps(instance), fits, ours.stdout[:200], ours.stderr)
print(verdicts)
sys.exit(set(verdicts) != {True, False})
