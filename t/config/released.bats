# What version 0.1.0 stored still holds. Its build wrote the files of released/0.1.0/settings/: the
# saved flags and model in the project's config, the aliases, and the grants.
load ../lib/common
load ../lib/config

STORED=$REPO/t/released/0.1.0/settings

setup() {
  common_setup
  mkdir -p "$HOME/.raider/trust"
  GRANTS=$HOME/.raider/trust/$(digest "$ROOT").json
}

digest() { printf %s "$1" | sha256sum | cut -c1-64; }

@test "saved flags, a saved model and each kind of grant" {
  cp -r "$STORED/project/." .
  sed "s|@ROOT@|$ROOT|" "$STORED/home/trust.json" >"$GRANTS"

  explain -e openai

  [ -z "$stderr" ]
  value_is claude true
  value_is model '"saved-model"'
  values_are skills '["openai", "guides"]'
  check '.[0].trust | length == 8 and all(.state == "trusted")'
}

@test "grants whose digests depend on where the project is" {
  put check.sh 'exit 0'
  put ../outside/notes.md Notes
  ln -s ../outside/notes.md .raider.md
  put .raider.yml 'hooks: {Stop: [{hooks: [{command: sh check.sh}]}]}' \
    'permissions: {additional_directories: [../outside]}'
  jq -n '{version: 1, digests: $ARGS.positional}' --args >"$GRANTS" \
    "$(digest '["hooks",{"Stop":[{"hooks":[{"command":"sh check.sh"}]}]},'"{\"$ROOT/check.sh\":\"$(digest $'exit 0\n')\"}]")" \
    "$(digest "[\"permissions.additional_directories\",\"\",\"\",\"$TMP/outside\"]")" \
    "$(digest "[\"target\",\"$TMP/outside/notes.md\"]")"

  run -0 raider trust --dry-run

  [ "$(grep -c '^  trusted ' <<<"$output")" = 3 ]
  lacks "$output" "  new "
}

@test "aliases are listed whole, and removing one keeps the rest" {
  cp "$STORED/home/config.yml" "$HOME/.raider/"

  run -0 raider provider list --json
  check '.[0].providers | all(.problem == null and .origin == "https://127.0.0.1:51587")
    and map([.alias, .auth, .credential_env, .allow_internal])
      == [["acme", ["api_key"], "ACME_API_KEY", 1], ["open", [], null, 1]]'

  raider provider remove open --yes
  diff "$HOME/.raider/config.yml" <(sed '/^  open:/,$d' "$STORED/home/config.yml")
}
