# How much of a shell command the policy follows.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/limits

# verdict COMMAND OPTION...
# shellcheck disable=SC2317
verdict() { raider "${@:2}" permissions check bash "$(jq -nc --arg command "$1" '{$command}')"; }

@test "limit: what the policy follows in a command" {
  capped
  scripts
  local guarded=(--dangerously-skip-permissions --deny 'Bash(rm:*)')
  refuses 0 allow: verdict "$(times 8 'echo $(')ls$(times 8 ')')" "${guarded[@]}"
  refuses 0 deny: verdict "$(times 33 'echo $(')ls$(times 33 ')')" "${guarded[@]}"
  refuses 0 allow: verdict "$(times 7 'eval ')ls" "${guarded[@]}"
  refuses 0 deny: verdict "$(times 9 'eval ')ls" "${guarded[@]}"
  refuses 0 deny: verdict "$(times 33 'env ')ls" "${guarded[@]}"

  mkdir {1..9} many
  refuses 0 allow: verdict "cd 1; ls" --permission-mode auto
  refuses 0 ask: verdict "$(printf 'cd %s; ' {1..9}) ls" --permission-mode auto
  (cd many && seq 20001 | xargs touch)
  refuses 0 ask: verdict 'ls many/*' --permission-mode auto
}

@test "limit: a word of a read-only command" {
  capped
  in_auto() { raider --permission-mode auto permissions check bash "{\"command\":\"echo $(bytes "$1")\"}"; }

  refuses 0 allow: in_auto 1024
  refuses 0 ask: in_auto 1025
}

@test "limit: a command of more than 128 KiB is not parsed, and may meet every deny rule" {
  capped
  scripts 'call("bash"; {command: ("echo " + "x" * 131068)})'

  refuses 0 "more than 128 KiB" raider --allow 'Bash(echo:*)' Go
  refuses 0 "not clear whether it meets" raider --dangerously-skip-permissions --deny 'Bash(rm:*)' Go
}

@test "limit: shells in a command are followed for 1 MiB of text in all" {
  capped
  # Each `watch` hands all that follows it to a shell, and is a wrapper too: fifteen texts in all.
  verdict() {
    raider --dangerously-skip-permissions --deny 'Bash(rm:*)' permissions check bash \
      "{\"command\":\"watch watch watch watch ls $(bytes "$1")\"}"
  }

  refuses 0 allow: verdict 69000
  refuses 0 deny: verdict 70000
}
