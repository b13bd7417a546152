# --schema, and raider-validate behind it.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/schema
load ../lib/rpc
load ../lib/limits

setup() {
  common_setup
  echo '{"type":"object","properties":{"n":{"type":"integer","minimum":1}},"required":["n"]}' >s.json
}

@test "stdout has the JSON alone, even if the model fences it, and the document has it as output" {
  model_says $'```json\n{ "n": 3 }\n```'
  model_says '{"n":4}'

  run -0 --separate-stderr raider --schema s.json Count
  [ "$output" = '{"n":3}' ]
  check '.[0].messages[0].content | contains("\"required\":[\"n\"]")' "$MODEL/0.json"

  run -0 --separate-stderr raider --json --schema <(cat s.json) Count
  check '.[0].output == {n: 4}'
  fits_schema stream:document
}

@test "null is an answer like any other" {
  echo '{"type":"null"}' >s.json
  model_says null
  model_says null

  run -0 --separate-stderr raider --schema s.json Go
  [ "$output" = null ]
  run -0 --separate-stderr raider --json --schema s.json Go
  check '.[0] | has("output") and .output == null'
}

@test "a terminal too gets the JSON alone" {
  model_says "Let me think."
  model_says '{"n":3}'

  run -0 script -qec 'raider --schema s.json Count 2>/dev/null' /dev/null

  [ "$output" = $'{"n":3}\r' ]
}

@test "the model is told what is wrong, in every dialect" {
  for engine in openai anthropic gemini responses; do
    model_says "Three."
    model_says '{"n":0}'
    model_says '{"n":3}'
    run -0 --separate-stderr raider -e "$engine" -k not-a-real-key --schema s.json Count
    [ "$output" = '{"n":3}' ]
  done

  has "$(model_heard 1)" "not one JSON value"
  has "$(model_heard 2)" '$[n]: Expected number greater than or equal to 1'
}

@test "after three corrections the run fails, with nothing on stdout" {
  capped
  for _ in {1..8}; do model_says '{}'; done

  run -1 --separate-stderr raider --schema s.json Count
  [ -z "$output" ]
  [ "$(model_requests)" = 4 ]

  run -1 --separate-stderr raider --json --schema s.json Count
  check '.[0] | .reason == "schema" and (has("output") | not) and (.error | contains("required"))'
}

@test "the run cannot loosen its schema" {
  model_calls bash '{"command":"echo true >s.json"}'
  model_says '{}'
  model_says '{"n":1}'

  run -0 --separate-stderr raider --dangerously-skip-permissions --schema s.json Count

  [ "$output" = '{"n":1}' ]
}

@test "a schema that is not valid, or not checkable, is exit 2 before any request" {
  model_start
  while IFS='|' read -r schema complaint; do
    echo "$schema" >s.json
    run -2 raider -n --schema s.json Go
    has "$output" "$complaint"
  done <<'END'
{"type":|cannot use the schema 's.json'
[]|must be an object
{"type":"text"}|'type' takes
{"properties":{"a":{"requried":["b"]}}}|at '#/properties/a': the keyword 'requried'
{"unevaluatedProperties":false}|cannot be checked
{"required":"a"}|a list of strings
{"pattern":"(?=a)"}|look-around
{"$ref":"other.json"}|cannot follow
{"$ref":"#/$defs/gone"}|cannot follow
{"anyOf":[{"$ref":"#"}]}|circle
END
  run -2 raider --schema missing.json Go
  run -2 raider --schema '' Go
  [ "$(model_requests)" = 0 ]
}

@test "a format is checked, or else named" {
  printf '\xef\xbb\xbf{"prefixItems":[{"format":"date"},{"format":"colour"}]}\r\n' >s.json
  model_says '["2023-02-29","red"]'
  model_says '["2024-02-29","red"]'

  run -0 raider --schema s.json Go

  has "$output" "the format 'colour' is not checked"
  has "$output" 2024-02-29
}

@test "with --rpc every run has its output" {
  model_says '{"n":1}'
  model_says '{"n":2}'

  run -0 raider --rpc --schema s.json <<<$'{"type":"prompt","content":"a"}\n{"type":"prompt","content":"b"}'

  check 'map(select(.type == "run.finished").output.n) == [1, 2]'
}

@test "patterns take linear time, in names too, and decimals divide" {
  echo '{"patternProperties":{"^(a+)+$":false},"additionalProperties":{"pattern":"^(a+)+$"}}' >s.json
  long=$(printf '%0100000d' 0 | tr 0 a)

  run -1 raider-validate s.json <<<"{\"${long}b\":\"${long}b\"}"
  run -0 raider-validate s.json <<<"{\"${long}b\":\"$long\"}"

  echo '{"multipleOf":0.01}' >s.json
  run -0 raider-validate s.json <<<19.99
  run -1 raider-validate s.json <<<19.995
}

@test "uniqueItems takes linear time, and compares by value" {
  capped
  echo '{"uniqueItems":true}' >schema
  seq -s, 200000 | sed 's/.*/[&]/' | raider-validate schema
  raider-validate schema <<<'[1,"1",true,"true",null,"",[],{},[1],{"a":1},1.5]'
  run -1 raider-validate schema <<<'[{"a":[1],"b":2},0,{"b":2.0,"a":[1]}]'
  [ "$output" = '$: must not hold a value twice' ]
}

@test "raider-validate agrees with Python's jsonschema on random schemas" {
  run -0 /usr/bin/python3 "$REPO/t/lib/random_schemas.py" 1 500
}

@test "limit: a schema and its value" {
  capped
  scripts
  { echo '{}' && bytes $(((1 << 20) - 2)) ' '; } >schema
  refuses 2 "1 MiB" raider --schema schema Go
  jq -n '{"$ref": "#/$defs/0", "$defs": ([range(501) | {"\(.)": {"$ref": "#/$defs/\(. + 1)"}}] | add + {"501": {}})}' >schema
  refuses 2 '$ref' raider --schema schema Go
  echo '{"items":{"type":"string"}}' >schema
  run ! raider-validate schema </dev/zero
  has "$output" "16 MiB"
  run -1 raider-validate schema <<<"[$(seq -s, 11)]"
  [ "${#lines[@]}" = 10 ]
}

@test "limit: a chain of 501 references is refused in either order, and 500 work on every level" {
  capped
  jq -n '{"$defs": ([range(1001; 1502) | {"\(.)": {"$ref": "#/$defs/\(. - 1)"}}] | add + {"1000": {}})}' >schema
  refuses 2 "more than 500" raider-validate --check schema

  jq -n '{"$ref": "#/$defs/1", "$defs": ([range(1; 499) | {"\(.)": {"$ref": "#/$defs/\(. + 1)"}}] | add
    + {"499": {items: {"$ref": "#"}}})}' >schema
  is_sanitized || raider-validate schema <<<"$(times 200 '[')$(times 200 ']')"
}
