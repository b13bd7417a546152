# For runs whose changes are taken back, printed as a diff, or replayed.

# work_tree: makes the current folder one, with `file` committed and *.log ignored
work_tree() {
  git config --global user.name Test
  git config --global user.email test@example.invalid
  git init -q
  echo old >file
  echo '*.log' >.gitignore
  git add .
  git commit -qm Start
}

# shell COMMAND, writes PATH TEXT: turns for `-e replay`
shell() { jq -nc --arg command "$1" '{type: "tool.call", name: "bash", arguments: {$command}}'; }
writes() {
  jq -nc --arg path "$1" --arg content "$2" \
    '{type: "tool.call", name: "read_file", arguments: {$path}},
     {type: "tool.call", name: "write_file", arguments: {$path, $content}}'
}

# script < TURNS: what the scripted model of the next run does before it answers
script() {
  cat - <(echo '{"type":"message","role":"assistant","content":"Done."}') >"$TMP/turns"
  export RAIDER_REPLAY=$TMP/turns
}

# does TURNS [OPTION...]: one run that may do anything
does() {
  script <<<"$1"
  raider -n --permission-mode bypassPermissions "${@:2}" Go
}

# state [FOLDER]: names, types, modes, targets and bytes of all but .raider
state() {
  (
    cd "${1:-.}" || exit
    find . -name .raider -prune -o -printf '%p %y %m %l\n' | sort
    find . -name .raider -prune -o -type f -print0 | sort -z | xargs -0r cksum
  )
}

# store: the folder of the one project's checkpoints
store() { echo "$HOME"/.raider/undo/*/; }

# records COMMAND [OPTION...]: a checkpoint of a shell command, which is far quicker than a run
records() {
  # shellcheck disable=SC2094
  { jq -nc --arg command "$1" '{type: "change.due", $command}' &&
    eventually grep -q change.ready "$TMP/recorded" && bash -c "$1" >&2; } |
    raider-checkpoint record "${@:2}" >"$TMP/recorded"
  rm "$TMP/recorded"
}

# ages DAYS: makes all checkpoints so much older
ages() {
  perl -pi -e 's/"time":(\d+)/"\"time\":" . ($1 - 86400 * '"$1"')/e if $. == 1; close ARGV if eof' "$(store)"log/*
}
