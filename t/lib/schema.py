"""Checks the JSON values on stdin against a schema: schema.py FOLDER NAME[:PART]"""
import json
import sys
from pathlib import Path

from jsonschema import Draft202012Validator, RefResolver


def values(text):
    while text := text.lstrip():
        value, end = json.JSONDecoder().raw_decode(text)
        yield value
        text = text[end:]


def main(folder, name):
    # Every file is loaded here, so that no reference is ever fetched.
    store = {path.as_uri(): json.loads(path.read_text()) for path in Path(folder).glob("*.json")}
    file, _, part = name.partition(":")
    schema = {"$ref": Path(folder, file + ".json").as_uri() + (f"#/$defs/{part}" if part else "")}
    validator = Draft202012Validator(schema, resolver=RefResolver("", schema, store))
    found = list(values(sys.stdin.read()))
    problems = [
        f"{error.json_path}: {error.message[:300]}\n  in {json.dumps(value)[:600]}"
        for value in found
        for error in validator.iter_errors(value)
    ]
    if problems or not found:
        sys.exit(f"does not fit the schema '{name}':\n" + ("\n".join(problems) or "no values"))


main(*sys.argv[1:])
