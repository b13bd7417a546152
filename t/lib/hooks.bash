# hook EVENT COMMAND [HANDLER_JSON] [MATCHER]: adds one to the user's Claude Code settings, and
# makes this a project that reads them.
hook() {
  local file=$HOME/.claude/settings.json more=${3:-'{}'} settings='{}'
  mkdir -p "$HOME/.claude" .claude
  [[ ! -e $file ]] || settings=$(<"$file")
  jq --arg event "$1" --arg command "$2" --argjson more "$more" --arg matcher "${4-}" \
    '.hooks[$event] += [{matcher: $matcher, hooks: [{type: "command", command: $command} + $more]}]' \
    <<<"$settings" >"$file"
}

# decides EVENT JSON [MATCHER]: a hook that answers with this hookSpecificOutput
decides() {
  hook "$1" "echo '$(jq -c --arg event "$1" '{hookSpecificOutput: (. + {hookEventName: $event})}' <<<"$2")'" '{}' "${3-}"
}
