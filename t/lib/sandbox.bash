# What the tests of both sandboxes share.

# commands COMMAND...: the scripted model runs them in one turn.
commands() {
  local command calls=()
  for command; do calls+=(bash "$(jq -nc '{command: $ARGS.positional[0]}' --args "$command")"); done
  model_calls "${calls[@]}"
  model_says ok
}
