# For the tests of configuration and trust.

# put PATH LINE...
put() {
  mkdir -p "$(dirname "$1")"
  printf '%s\n' "${@:2}" >"$1"
}

home_config() { put "$HOME/.raider/config.yml" "$@"; }

# explain [OPTION...]: the document in $output, the warnings in $stderr
explain() { run -0 --separate-stderr raider config explain --json "$@"; }

# value_is KEY JSON [SOURCE]: the key has one row in $output, with this value and source
value_is() {
  check ".[0].values | map(select(.key == \"$1\")) |
    length == 1 and .[0].value == $2 and (.[0].source == \"${3-}\" or \"${3-}\" == \"\")"
}

# values_are KEY JSON_LIST: of a key that adds up, or is not in effect
values_are() { check ".[0].values | map(select(.key == \"$1\").value) == $2"; }

# refused TEXT [OPTION...]: a configuration error that says so, and prints no document
refused() {
  run -3 --separate-stderr raider config explain --json "${@:2}"
  has "${stderr?}" "$1"
  [ -z "${output?}" ]
}

# key_sent N: the Authorization header of request N
key_sent() { jq -r '.authorization // "none"' "$MODEL/$1.headers"; }

# tool_script PATH NAME: a tool that leaves $TMP/ran-NAME whenever it starts
tool_script() {
  executable "$1" <<SH
#!/bin/sh
touch "$TMP/ran-$2"
echo '{"name":"$2","description":"A test tool","effect":"read","parameters":{"type":"object"}}'
SH
}
