# Records for raider-engine, and ways to feed them.

HI='{"type":"message","role":"user","content":"hi"}'
# shellcheck disable=SC2034
COMPLETE='{"type":"complete"}'

# engine [OPTION]... -- [RECORD]...: one run with these lines as its input
engine() {
  local options=()
  while [[ $1 != -- ]]; do
    options+=("$1")
    shift
  done
  printf '%s\n' "${@:2}" | raider-engine "${options[@]}"
}

# ask [OPTION]...: one user message
ask() { engine "$@" -- "$HI"; }

# result CALL CONTENT [STATUS]
result() {
  printf '{"type":"tool.result","call":"%s","content":"%s","status":"%s"}' "$1" "$2" "${3:-succeeded}"
}

# model_streams EVENT...: a reply made of these JSON documents
model_streams() {
  model_turn "$(jq -nc '{raw: {headers: {"content-type": "text/event-stream"},
    body: ($ARGS.positional | map("data: \(gsub("\n"; " "))\n\n") | add)}}' --args "$@")"
}

# model_fails STATUS BODY [HEADERS_JSON]
model_fails() {
  model_turn "$(jq -nc --argjson status "$1" --arg body "$2" --argjson headers "${3:-"{}"}" \
    '{raw: {$status, $body, $headers}}')"
}

# strict_start: the server of strict_provider.py, at $STRICT/ENGINE. Requests go to $TMP/strict.
strict_start() {
  mkdir "$TMP/strict"
  start /usr/bin/python3 -SE "$REPO/t/lib/strict_provider.py" "$TMP/strict" >"$TMP/strict.url"
  disown
  eventually test -s "$TMP/strict.url"
  # shellcheck disable=SC2034
  STRICT=$(<"$TMP/strict.url")
}

# shellcheck disable=SC2034
ENGINES=(anthropic openai deepseek groq mistral gemini minimax cerebras openrouter ollama
  responses perplexity-agent anthropic-compat aki)

# strict_run ENGINE [OPTION]...: raider works through that server's three rounds
strict_run() {
  echo "the note" >note.txt
  base64 -d >dot.png <<<iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==
  raider -e "$1" -m m -k test-key -o "url=$STRICT/$1" -o max_retries=0 "${@:2}" --events look
}

# failed_with PART: the last record of $output is a failure with this in its text
failed_with() {
  check 'last | .type == "turn.failed" and .reason == "engine_error"'
  has "$(jq -rs last.error <<<"${output?}")" "$1"
}

# engine_starts [OPTION]...: in the background; descriptor 7 is its input, the file `out` its output
engine_starts() {
  mkfifo in
  start sh -c 'exec raider-engine "$@" <in >out' sh "$@"
  exec 7>in
}
