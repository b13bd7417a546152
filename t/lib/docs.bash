# The examples of the README and the manual, taken from the pages themselves. A test finds the
# calls of these two by their text, so write both arguments out.

# example PAGE TEXT: the first fenced block of that page which holds the text
example() {
  text=$2 awk '
    /^```/ { if (inside && index(block, ENVIRON["text"])) { printf "%s", block; found = 1; exit }
             inside = !inside; block = ""; next }
    inside { block = block $0 "\n" }
    END { exit !found }' "$REPO/$1"
}

run_example() {
  local script
  script=$(example "$@") || return
  bash -eo pipefail -c "$script"
}
