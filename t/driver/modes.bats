# The permission modes, by effect.
load ../lib/common
load ../lib/schema

# What each effect meets in a mode, with nobody to ask.
verdicts() {
  local effect flags=() calls=()
  for effect in read none write code network message; do
    printf '#!/bin/sh\necho '"'"'{"name":"%s","effect":"%s"}'"'" "$effect" "$effect" | executable "$TMP/$effect"
    flags+=(--tool "$TMP/$effect") calls+=("$effect" '{}')
  done
  model_calls "${calls[@]}"
  model_says ok
  raider --stream-json "${flags[@]}" "$@" Go | jq -rs '[.[]
    | if .type == "tool.result" and .ok then "run"
      elif .type == "permission.denied" then {noninteractive: "ask", mode: "deny"}[.by]
      else empty end] | join(" ")'
}

@test "each mode treats each effect as its table says" {
  model_start
  [ "$(verdicts)" = "run run ask ask ask ask" ]
  [ "$(verdicts --permission-mode acceptEdits)" = "run run run ask ask ask" ]
  [ "$(verdicts --permission-mode auto)" = "run run run ask ask ask" ]
  [ "$(verdicts --permission-mode plan)" = "run run deny deny ask deny" ]
  [ "$(verdicts --permission-mode bypassPermissions)" = "run run run run run run" ]
  raider-supervise --check-bubblewrap || skip "bubblewrap cannot be used here"
  [ "$(verdicts --permission-mode sandboxed)" = "run run run run ask ask" ]
}

@test "by default nothing is written or run, and model and user learn the way out" {
  model_calls write_file '{"path":"note.txt","content":"hi"}' bash '{"command":"touch ran"}'
  model_says "I was not allowed to."

  run -0 --separate-stderr raider --stream-json "Write a note"

  [ ! -e note.txt ]
  [ ! -e ran ]
  check 'map(select(.call == "c1").type) == ["tool.call", "permission.asked", "permission.denied", "tool.result"]'
  check '.[-1].denied | map(.tool) == ["write_file", "bash"]'
  has "$(cat "$MODEL/1.json")" acceptEdits
  has "$stderr" acceptEdits
  fits_schema stream
}

@test "acceptEdits asks before a write to settings, also through a symlink" {
  mkdir .git && ln -s .git innocent
  model_calls write_file '{"path":".raider/config.yml","content":""}' \
    write_file '{"path":"innocent/config","content":""}' write_file '{"path":".gitignore","content":""}'
  model_says ok

  run -0 --separate-stderr raider --json --permission-mode acceptEdits Go

  check '.[0].denied | map(.call) == ["c1", "c2"]'
  [ -e .gitignore ]
}

@test "default and acceptEdits ask before a read-only command" {
  local mode verdicts=
  for mode in default acceptEdits auto plan sandboxed bypassPermissions; do
    verdicts+=$(raider permissions check --json --permission-mode "$mode" bash '{"command":"ls"}' | jq -j '.decision + " "')
  done
  [ "$verdicts" = "ask ask allow allow allow allow " ]
}

@test "in auto, git takes no plain folder for a repository" {
  git init -q --bare dressed-up
  model_calls bash '{"command":"cd dressed-up && git branch"}'
  model_says ok

  raider --permission-mode auto Go

  has "$(model_heard 1)" "bare repository"
}
