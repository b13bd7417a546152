# On a terminal, what a model wrote stays text in every format.
load ../lib/common

on_terminal() { run "$1" script -qec "${*:2}" /dev/null; }

@test "documents, streams and events show control codes escaped, and are unchanged in a pipe" {
  for flag in --json --yaml --stream-json --stream-yaml --events; do
    model_turn '{"text":"a\u001b]52;c;aGk=\u0007 \u009b2J \u202e"}'
    on_terminal -0 raider "$flag" Go
    has "$output" ']52;c;aGk='
    for code in $'\e' $'\a' $'\xc2\x9b' $'\xe2\x80\xae'; do lacks "$output" "$code"; done
  done
  id=$(raider session list --json | jq -r '.sessions[0].id')
  for flag in --json --events; do
    on_terminal -0 raider session show "$id" "$flag"
    has "$output" '\u009b2J \u202e'
  done
  has "$(raider session show "$id" --json)" $'\xc2\x9b2J'
}

@test "a patch shows control codes escaped" {
  git init -q
  model_calls write_file '{"path":"n","content":"a\u001b]52;c;aGk=\u0007\n"}'
  model_says ok
  on_terminal -0 raider --patch --no-trace Go
  has "$output" '+a\u001b]52;c;aGk=\u0007'
}

@test "MessagePack is refused with a hint" {
  for command in 'raider --msgpack Go' 'raider session list --msgpack' 'raider-encode --stream-msgpack'; do
    on_terminal -2 "$command"
    has "$output" 'hint: send it to a file or a pipe'
  done
}
