# What version 0.2.0 stored still holds. Its build wrote the files of released/0.2.0/settings/: the
# saved flags and model in the project's config, the aliases, and the grants.
load ../lib/common
load ../lib/config

STORED=$REPO/t/released/0.2.0/settings

setup() {
  common_setup
  mkdir -p "$HOME/.raider/trust"
}

@test "saved flags, a saved model and each kind of grant" {
  cp -r "$STORED/project/." .
  sed "s|@ROOT@|$ROOT|" "$STORED/home/trust.json" \
    >"$HOME/.raider/trust/$(printf %s "$ROOT" | sha256sum | cut -c1-64).json"

  explain -e openai

  [ -z "$stderr" ]
  value_is claude true
  value_is model '"saved-model"'
  values_are skills '["openai", "guides"]'
  check ".[0].trust | length == $(jq '.digests | length' "$STORED/home/trust.json") and all(.state == \"trusted\")"
}

@test "aliases are listed whole, and removing one keeps the rest" {
  cp "$STORED/home/config.yml" "$HOME/.raider/"

  run -0 raider provider list --json
  check '.[0].providers | all(.problem == null)
    and map([.alias, .auth, .credential_env, .allow_internal])
      == [["acme", ["api_key"], "ACME_API_KEY", 1], ["open", [], null, 1]]'

  raider provider remove open --yes
  diff "$HOME/.raider/config.yml" <(sed '/^  open:/,$d' "$STORED/home/config.yml")
}
