# raider doctor and the completions.
load ../lib/common

@test "doctor names the engine and where its key is from, and asks nobody" {
  model_start
  OPENAI_API_KEY=sk-not-a-real-key-1 run -0 raider doctor

  has "$output" "key from"
  has "$output" OPENAI_API_KEY
  lacks "$output" not-a-real-key
  [ "$(model_requests)" = 0 ]
  [ ! -e .raider ]
}

@test "doctor fails without a model, and names missing programs and ignored settings" {
  model_start
  mkdir .raider
  printf 'modle: x\npermissions:\n  allow: [Bash]\n' >.raider/config.yml

  run -1 --separate-stderr env PATH="$BUILD/bin" RAIDER_MODEL= raider doctor -e openrouter --json

  check '.[0].verdict | .ready == false and (.problem | contains("model"))'
  check '.[0].programs | length > 0 and all(has("path") | not)'
  check '.[0].warnings | add | contains("modle") and contains("trust")'
}

@test "doctor's word on the sandbox is that of a trial" {
  model_start
  works=true
  raider-supervise --check-bubblewrap || works=false
  run raider doctor --json
  check ".[0].sandbox.bubblewrap == $works"

  executable "$TMP/bin/bwrap" <<<$'#!/bin/sh\nexit 1'
  PATH=$TMP/bin:$PATH run /usr/bin/python3 "$REPO/t/lib/without_landlock.py" raider doctor --json
  check '.[0].sandbox | .works == false and (.problem | contains("Landlock"))'
}

# offers_of SHELL LINE: what Tab offers at the end of the line, sorted
offers_of() { "${1}_offers" "$2" | sort -u | xargs; }

bash_offers() {
  # shellcheck disable=SC1091
  source "$BUILD/share/bash-completion/completions/raider"
  read -ra COMP_WORDS <<<"$1"
  [[ $1 != *' ' ]] || COMP_WORDS+=('')
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  _raider raider "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  printf '%s\n' "${COMPREPLY[@]}"
}

fish_offers() {
  # shellcheck disable=SC2016
  fish --no-config -c 'source $argv[1]; complete -C $argv[2]' \
    "$BUILD/share/fish/vendor_completions.d/raider.fish" "$1" | cut -f1 |
    grep -e "^${1##* }" # fish 4 adds fuzzy matches
}

zsh_offers() { zsh -f "$REPO/t/lib/offers.zsh" "$BUILD/share/zsh/site-functions" "$1"; }

completes_well() {
  touch schema.json
  [ "$(offers_of "$1" 'raider --max-t')" = "--max-time --max-tokens" ]
  [ "$(offers_of "$1" 'raider --history ')" = "answers full" ]
  [ "$(offers_of "$1" 'raider -e gem')" = gemini ]
  [ "$(offers_of "$1" 'raider --schema sch')" = schema.json ]
  [ "$(offers_of "$1" 'raider doc')" = doctor ]
  [ "$(offers_of "$1" 'raider config ')" = "explain migrate" ]
  [ "$(offers_of "$1" 'raider --' | wc -w)" = "$(raider --help | grep -cE '^ +(-., )?--')" ]
}

@test "help TOPIC and COMMAND --help give that command's help, and other words are a prompt" {
  run -0 raider help trust
  has "$output" "usage: raider trust"
  has "$output" --revoke
  lacks "$output" "raider doctor"
  [ "$output" = "$(raider trust --help)" ]
  has "$(raider session --help)" "session resume [ID]"
  [ "$(raider help hall)" = "$(raider hall --help)" ]
  [ "$(raider help)" = "$(raider --help)" ]
  has "$(raider help sandbox)" Landlock

  has "$(raider help raider)" "EXIT STATUS"

  model_says ok
  run -2 raider help permisions
  has "$output" "did you mean 'permissions'?"
  run -0 raider help me please
  has "$(model_heard 0)" "help me please"
}

@test "bash completes every option, values and subcommands" { completes_well bash; }
@test "zsh completes every option, values and subcommands" { completes_well zsh; }
@test "fish completes every option, values and subcommands" { completes_well fish; }
