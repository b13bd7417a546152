# The limits of raider-limits(7) on manifests and aliases.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/limits
load ../lib/manifest

@test "limit: a manifest's model id and nesting" {
  capped
  provider_start
  inspect() { publish "$1" && raider provider inspect "$HOST" --allow-internal; }

  # shellcheck disable=SC2016
  local nested='def nested($n): reduce range($n) as $_ (0; [.]);'
  run -0 inspect "$nested"' .models[0].id = "é" * 256 | .extensions.x = nested(62)'
  refuses 1 "1 to 256 visible characters" inspect '.models[0].id = "é" * 257'
  refuses 1 "deeper than 64 levels" inspect "$nested"' .extensions.x = nested(63)'
}

@test "limit: the name of a provider's alias" {
  capped
  refuses 2 32 raider provider add "$(bytes 33)" 127.0.0.1:1
}
