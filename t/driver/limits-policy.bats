# The limits of raider-limits(7) on config, trust, context, policy, hooks and providers that neither
# limits-driver.bats nor a feature's own file tests.
load ../lib/common
load ../lib/limits
load ../lib/config
load ../lib/hooks
load ../lib/manifest

setup() {
  common_setup
  capped
}

@test "a grant covers the content of a script of 1 MiB, and only the name of a larger one" {
  put .raider.yml 'hooks: {Stop: [{hooks: [{command: sh check.sh}]}]}'
  truncate -s $((1 << 20)) check.sh
  raider trust
  echo changed 1<>check.sh
  explain
  has "$stderr" "not trusted"

  echo >>check.sh
  raider trust
  echo CHANGED 1<>check.sh
  explain
  [ -z "$stderr" ]
}

@test "a memory, skill or agent file of more than 1 MiB is skipped" {
  mkdir -p .claude/{agents,skills/big}
  bytes $((1 << 20)) >CLAUDE.local.md
  bytes $(((1 << 20) + 1)) | tee .claude/agents/big.md .claude/skills/big/SKILL.md >CLAUDE.md
  scripts

  run -0 --separate-stderr raider Go

  for name in CLAUDE.md .claude/agents/big.md .claude/skills/big/SKILL.md; do
    has "$stderr" "ignored '$name': '$ROOT/$name' is larger than 1 MiB"
  done
  lacks "$stderr" CLAUDE.local.md
}

@test "placeholders in a shell line" {
  local folder=$HOME/.raider/commands
  put "$folder/full.md" "!\`echo$(times 256 " \$0")\`"
  put "$folder/over.md" "!\`echo$(times 257 " \$0")\`"
  scripts

  run -0 raider --allow Bash "/full a"
  refuses 1 "more than 256 placeholders" raider --allow Bash "/over a"
}

@test "Claude Code's settings have the size and count of a settings file" {
  mkdir .claude
  { echo '{}' && bytes $(((1 << 20) - 2)) ' '; } >.claude/settings.json
  refused "1 MiB"
  jq -n '{permissions: {deny: [range(5001) | "Read(\(.))"]}}' >.claude/settings.json
  refused "more than 5000 settings"
}

@test "what YAML aliases add" {
  copies() { echo "agent_models: {a: &a $(bytes $((512 << 10))), $(seq -s, -f 'b%g: *a' "$1")}" >.raider.yml; }

  copies 6
  run -0 raider permissions check bash '{"command":"ls"}'
  copies 9
  refused "aliases"
}

@test "a word of a read-only command" {
  in_auto() { raider --permission-mode auto permissions check bash "{\"command\":\"echo $(bytes "$1")\"}"; }

  refuses 0 allow: in_auto 1024
  refuses 0 ask: in_auto 1025
}

@test "a command of more than 128 KiB is not parsed, and may meet every deny rule" {
  scripts 'call("bash"; {command: ("echo " + "x" * 131068)})'

  refuses 0 "more than 128 KiB" raider --allow 'Bash(echo:*)' Go
  refuses 0 "not clear whether it meets" raider --dangerously-skip-permissions --deny 'Bash(rm:*)' Go
}

@test "shells in a command are followed for 1 MiB of text in all" {
  # Each `watch` hands all that follows it to a shell, and is a wrapper too: fifteen texts in all.
  verdict() {
    raider --dangerously-skip-permissions --deny 'Bash(rm:*)' permissions check bash \
      "{\"command\":\"watch watch watch watch ls $(bytes "$1")\"}"
  }

  refuses 0 allow: verdict 69000
  refuses 0 deny: verdict 70000
}

@test "a guard that prints more than can be read blocks" {
  hook PreToolUse "yes | head -c $((4 << 20))" '{}' Bash
  hook PreToolUse "yes | head -c $(((4 << 20) + 1)); exit 2" '{}' Write
  # As JSON these take six bytes each, more than a tool may print.
  hook PreToolUse "head -c $((3 << 20)) /dev/zero >&2; exit 2" '{}' LS
  scripts 'call("bash"; {command: "touch ran"}), call("write_file"; {path: "never", content: ""}),
    call("list_files"; {path: "."})'

  run -0 --separate-stderr raider --stream-json --dangerously-skip-permissions Go

  [ "$(echo *)" = ran ]
  check 'map(select(.type == "hook.ran").outcome) == ["success", "block", "block"]'

  hook UserPromptSubmit "yes >&2"
  refuses 1 "a hook blocked the prompt: it printed more than 4 MiB" raider Go
}

@test "a manifest's model id and nesting" {
  provider_start
  inspect() { publish "$1" && raider provider inspect "$HOST" --allow-internal; }

  # shellcheck disable=SC2016
  local nested='def nested($n): reduce range($n) as $_ (0; [.]);'
  run -0 inspect "$nested"' .models[0].id = "é" * 256 | .extensions.x = nested(62)'
  refuses 1 "1 to 256 visible characters" inspect '.models[0].id = "é" * 257'
  refuses 1 "deeper than 64 levels" inspect "$nested"' .extensions.x = nested(63)'
}

@test "a skill's name and argument-hint" {
  for size in 250 251; do
    put "$HOME/.raider/skills/$(bytes "$size" "${size: -1}")/SKILL.md" \
      $'---\n'"argument-hint: $(bytes "$size")"$'\n---\nText'
  done
  scripts

  run -0 --separate-stderr raider --rpc

  check '.[0].commands | map(select(.name | test("^[01]")) | [.name, .hint])
    == [["0" * 250, "x" * 250], ["1" * 247 + "...", "x" * 247 + "..."]]'
}

@test "a line from the permission channel, and its path" {
  start /usr/bin/python3 -SE -c 'import json, socket, sys
listener = socket.socket(socket.AF_UNIX)
listener.bind(sys.argv[1])
listener.listen()
print("listening", flush=True)
link = listener.accept()[0]
for extra, question in enumerate(link.makefile()):
    reply = json.dumps({"id": json.loads(question)["id"], "answer": "once"})
    link.sendall(reply.ljust(2**20 + extra).encode() + b"\n")' "$TMP/channel" >"$TMP/ready" 2>/dev/null
  disown
  eventually test -s "$TMP/ready"
  scripts 'call("bash"; {command: ("touch at", "touch past")})'

  run -0 --separate-stderr raider --json --permission-channel ../channel Go

  [ "$(echo *)" = at ]
  check '.[0].denied | length == 1'
  refuses 0 "name too long" raider --permission-channel "/$(bytes 107)" Go
}
