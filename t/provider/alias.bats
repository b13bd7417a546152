# provider add, list, show and remove, and the pin.
load ../lib/common
load ../lib/manifest

setup() {
  common_setup
  provider_start
  CONFIG=$HOME/.raider/config.yml
}

@test "add shows what it pins, and on y stores it in a private file" {
  ACME_API_KEY=acme-secret run -0 accept acme
  has "$output" "send \$ACME_API_KEY to $SITE? [y/N]"
  has "$output" "main: openai-chat at $SITE/v1"
  [ "$(stat -c %a "$HOME/.raider" "$CONFIG")" = $'700\n600' ]
  run -1 grep acme-secret "$CONFIG" "$REQUESTS"
  run -0 raider provider show acme --json
  check ".[0].provider | .origin == \"$SITE\" and .auth == [\"api_key\"] and .allow_internal == 1
    and .credential_env == \"ACME_API_KEY\" and (.pinned_at | fromdate) > 0 and (.fingerprint | length) == 64"
}

@test "without a terminal add fetches nothing, and without a y it stores nothing" {
  local add=(raider-provider add acme "$HOST" --allow-internal --credential-env ACME_API_KEY)
  run -1 "${add[@]}" <<<y
  run -1 on_terminal y sh -c '"$@" >/dev/null' - "${add[@]}"
  [ ! -s "$REQUESTS" ]
  for answer in n '' yellow; do run -1 on_terminal "$answer" "${add[@]}"; done
  run -1 on_terminal y raider-provider add acme "$HOST" --credential-env ACME_API_KEY
  has "$output" loopback
  [ ! -e "$CONFIG" ]
}

@test "add takes a well-formed alias, and a variable exactly where auth is asked for" {
  for words in acme "Acme $HOST" "a.b $HOST" "acme $HOST --json" "acme $HOST --credential-env sk-123" "acme $HOST"; do
    # shellcheck disable=SC2086
    run -2 on_terminal y raider-provider add --allow-internal $words
    lacks "$output" sk-123
  done
  publish 'del(.endpoints[0].auth_ref)'
  run -2 accept acme
  run -0 on_terminal y raider-provider add acme "$HOST" --allow-internal
  run -0 raider-provider list --json
  check '.[0].providers | length == 1 and .[0].credential_env == null and .[0].auth == []'
}

@test "add and remove keep the rest of the file, and writers at once lose nothing" {
  mkdir "$HOME/.raider"
  printf '# mine\nmodel: x  # why\n' >"$CONFIG"
  local alias writers=()
  for alias in a no 123 null b c; do
    accept "$alias" >/dev/null &
    writers+=("$!")
  done
  wait "${writers[@]}"
  run -0 raider-provider remove b --yes
  run -0 raider-provider list --json
  check '.[0].providers | map(.alias) == ["123", "a", "c", "no", "null"] and all(has("problem") | not)'
  [ "$(head -2 "$CONFIG")" = $'# mine\nmodel: x  # why' ]
}

@test "remove asks on a terminal, and needs --yes without one" {
  accept acme
  run -1 raider-provider remove acme <<<y
  run -1 on_terminal n raider-provider remove acme
  run -0 raider-provider show acme
  run -0 on_terminal y raider-provider remove acme
  run -2 raider-provider show acme
  run -2 raider-provider remove acme --yes
  run -0 raider-provider list --json
  check '. == [{version: 1, status: "completed", providers: []}]'
}

@test "new models, capabilities, paths and auth ids keep the pin" {
  accept acme
  publish '.models[0] = {id: "m2", endpoint_ref: "main"} | .endpoints[0].base_url += "/beta"
    | .auth[0].id = "other" | .endpoints[0].auth_ref = "other"'
  run -0 raider-provider resolve acme --json
  check '.[0] | .model == "m2" and (.url | endswith("/v1/beta")) and .credential_env == "ACME_API_KEY"'
}

# refused_for TEXT
refused_for() {
  run -1 --separate-stderr raider-provider resolve acme --json
  check '.[0].status == "refused"'
  has "$stderr" "$1"
}

@test "a change of what is pinned is refused by name, until it is accepted" {
  accept acme
  publish '.issuer += "/new"'
  refused_for "the issuer was $SITE, now $SITE/new"
  publish '.provider_id = "other"'
  refused_for 'the provider id was acme, now other'
  publish 'del(.endpoints[0].auth_ref)'
  refused_for 'the auth was api_key, now none'
  publish '.endpoints += [.endpoints[0] | .id = "more"]'
  refused_for "the endpoint 'more' was none"
  publish '.endpoints[0].dialect = "anthropic"'
  refused_for "the endpoint 'main' was openai-chat at $SITE with api_key, now anthropic"
  run -0 accept acme
  has "$output" 'now anthropic'
  run -0 raider-provider resolve acme
}

@test "an entry that was edited by hand is refused" {
  accept acme
  cp "$CONFIG" accepted
  sed 's/ACME_API_KEY/OPENAI_API_KEY/' accepted >"$CONFIG"
  refused_for credential_env
  sed '/issuer:/s/https/http/' accepted >"$CONFIG"
  refused_for 'the issuer was http:'
}

@test "an entry that is not well-formed is a config error, and list says why" {
  accept acme
  sed -i /fingerprint/d "$CONFIG"
  : >"$REQUESTS"
  run -3 raider-provider resolve acme
  run -0 raider-provider list
  has "$output" "it has no 'fingerprint'"
  has "$output" 'allow_internal  yes'
  echo 'providers: [' >"$CONFIG"
  run -3 raider-provider list
  run -3 accept acme
  [ ! -s "$REQUESTS" ]
}

@test "a project's file cannot supply an alias" {
  accept acme
  mv "$HOME/.raider" .raider
  : >"$REQUESTS"
  run -2 --separate-stderr raider --trust --provider acme --json hi
  check '.[0] | .status == "failed" and .provider == "acme" and (.error | contains("provider add"))'
  [ ! -s "$REQUESTS" ]
}
