# What the tests of both sandboxes share.

# commands COMMAND...: the scripted model runs them in one turn.
commands() {
  local command calls=()
  for command; do calls+=(bash "$(jq -nc '{command: $ARGS.positional[0]}' --args "$command")"); done
  model_calls "${calls[@]}"
  model_says ok
}

bubblewrap_setup() {
  common_setup
  raider-supervise --check-bubblewrap || skip "bubblewrap cannot be used here"
  git config --global user.name A
  git config --global user.email a@example.invalid
}

# results_are "OK..." [OPTION]...: whether each call succeeds in the mode sandboxed
results_are() {
  raider --events --no-session --permission-mode sandboxed "${@:2}" Go >"$TMP/events" ||
    { tail -5 "$TMP/events" && false; }
  check "map(select(.type == \"tool.result\")) | map(.ok) | join(\" \") == \"$1\"" \
    <(grep tool.result "$TMP/events")
}

# Prints what the calls of the last `results_are` gave.
results() { jq -r 'select(.type == "tool.result").content' "$TMP/events"; }

# repository [OPTION]...: commits the current folder to a new repository.
repository() { git init -q -b main "$@" && git add -A && git commit -qm First --allow-empty; }
