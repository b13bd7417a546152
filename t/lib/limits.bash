# Inputs just past a limit of raider-limits(7).

# bytes COUNT [CHARACTER]
bytes() { head -c "$1" /dev/zero | tr '\0' "${2:-x}"; }

# times COUNT TEXT: without a newline
times() { jq -jn --arg text "$2" "\$text * $1"; }

# refuses STATUS TEXT COMMAND...
refuses() {
  run "-$1" "${@:3}"
  has "${output?}" "$2"
}

# use NAME JQ_EXPRESSION: `raider tool` with those arguments
use() { jq -nc "$2" | raider tool "$1"; }

# scripts JQ_EXPRESSION: a scripted model that gives these records, and then the answer "done"
scripts() {
  export RAIDER_REPLAY=$TMP/script.jsonl
  jq -nc "def call(\$name; \$arguments): {type: \"tool.call\", \$name, \$arguments};
    def says(\$content): {type: \"model.turn\"}, {type: \"message\", role: \"assistant\", \$content};
    (${1:-empty}), says(\"done\")" >"$RAIDER_REPLAY"
}
