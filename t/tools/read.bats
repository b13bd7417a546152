#!/usr/bin/env bats
# read_file and list_files, and what all built-in tools have in common.
load ../lib/common
load ../lib/tools
load ../lib/limits

@test "each tool describes itself in one line, and the four basic ones stay small" {
  for name in list_files read_file write_file edit_file multi_edit bash bash_output kill_shell glob grep; do
    run -0 tool "$name" '' --describe
    same "${#lines[@]}" 1
    check ".[0] | .name == \"$name\" and (.effect == \"write\") == (.preview == true)"
  done
  check 'map(select(.name | IN("read_file","write_file","edit_file","bash"))
    | {name,description,parameters}) | length == 4 and (tojson | length) < 2700' \
    "$BUILD/libexec/raider/tools.jsonl"
}

@test "bad arguments are named" {
  run -1 tool read_file '{}'
  same "$output" "missing argument 'path'"
  run -1 tool read_file '{"path":1}'
  has "$output" "'path' must be a string"
  run -1 tool read_file 'nonsense'
  has "$output" "cannot read the arguments: not valid JSON"
  run -1 tool read_file '{"path":"a\u0000b"}'
  has "$output" "NUL"
  run -2 tool read_file '' word
}

@test "no tool leaves the root, by .., an absolute path or a link" {
  echo secret >"$TMP/secret"
  ln -s "$TMP" up
  ln -s "$TMP/new" dangling
  local -A rest=([write_file]='"content":"x"' [edit_file]='"old_string":"","new_string":"x"'
    [multi_edit]='"edits":[{"old_string":"","new_string":"x"}]' [glob]='"pattern":"s"' [grep]='"pattern":"s"')
  for name in list_files read_file "${!rest[@]}"; do
    for path in ../secret "$TMP/secret" up/secret dangling missing/../../new; do
      run -1 tool "$name" "{\"path\":\"$path\"${rest[$name]:+,${rest[$name]}}}"
      has "$output" "it is outside $ROOT"
    done
  done
  [ ! -e "$TMP/new" ]
}

@test "the context adds roots and single approved paths" {
  mkdir "$TMP/extra"
  echo x | tee "$TMP/extra/a" "$TMP/approved" >"$TMP/approved2"
  export RAIDER_CONTEXT="{\"roots\":[\"$ROOT\",\"$TMP/extra\"],\"approved\":[\"$TMP/approved\"]}"
  run -0 tool read_file '{"path":"../extra/a"}'
  run -0 tool read_file '{"path":"../approved"}'
  run -1 tool read_file '{"path":"../approved2"}'
}

@test "list_files shows one sorted level" {
  mkdir -p b/deep
  touch .hidden a b.x
  ln -s b c
  run -0 tool list_files '{"path":"."}'
  same "$output" $'.hidden\na\nb/\nb.x\nc/'
  run -1 tool list_files '{"path":"a"}'
  run -1 tool list_files '{"path":"gone"}'
}

@test "lines are numbered alike with a BOM, CRLF or in UTF-16" {
  printf 'a\né\n' >plain
  printf '\357\273\277a\r\né\r\n' >windows
  iconv -f UTF-8 -t UTF-16LE windows >le
  iconv -f UTF-8 -t UTF-16BE windows >be
  for name in plain windows le be; do
    run -0 tool read_file "{\"path\":\"$name\"}"
    same "$output" $'1\ta\n2\té\n3\t'
  done
}

@test "a long file says how to go on, and a range gives just that" {
  capped
  seq 2500 >numbers
  run -0 tool read_file '{"path":"numbers"}'
  same "${lines[-1]}" "[Lines 1-2000 of 2501. Continue with offset=2001.]"
  run -0 tool read_file '{"path":"numbers","offset":7,"limit":2}'
  same "$output" $'7\t7\n8\t8'
  run -0 tool read_file '{"path":"numbers","offset":9000}'
  has "$output" "the file has 2501 lines"
}

@test "too much text gives its first page, a smaller one for a small window" {
  capped
  yes "$(printf '%0200d' 0)" | head -n 1000 >wide
  run -0 tool read_file '{"path":"wide"}'
  same "${lines[-1]}" "[Lines 1-488 of 1001. Continue with offset=489.]"
  RAIDER_CONTEXT='{"window":8192}' run -0 tool read_file '{"path":"wide","limit":900}'
  same "${lines[-1]}" "[Lines 1-40 of 1001. Continue with offset=41.]"
}

@test "an empty file is no error; a missing one names the file that was meant" {
  touch main.cpp
  run -0 tool read_file '{"path":"main.cpp"}'
  has "$output" "<system-reminder>The file is empty"
  run -1 tool read_file '{"path":"main.c"}'
  has "$output" "did you mean 'main.cpp'?"
  mkdir -p src/util test
  touch src/util/Cart.py test/cart.py
  run -1 tool read_file '{"path":"util/cart.py"}'
  has "$output" "did you mean 'src/util/Cart.py'?"
  run -1 tool grep '{"path":"util","pattern":"x"}'
  has "$output" "did you mean 'src/util'?"
}

@test "a 2 GB log is read in part, a 5 MB line is cut, and a binary is only named" {
  capped
  seq 100000 >log
  truncate -s 2G log
  run -0 tool read_file '{"path":"log"}'
  has "${lines[-1]}" "[Lines 1-2000 of 2"
  run -0 tool read_file '{"path":"log","offset":99999,"limit":2}'
  same "$output" $'99999\t99999\n100000\t100000'
  head -c 5000000 /dev/zero | tr '\0' x >line
  run -0 tool read_file '{"path":"line","limit":1}'
  same "${#output} ${output: -16}" "2017 x... [truncated]"
  printf 'ELF\0secret' >program
  run -1 tool read_file '{"path":"program"}'
  has "$output" "binary file of 10 bytes"
  lacks "$output" secret
}

@test "a FIFO and a device are refused at once, and a directory is listed" {
  mkfifo pipe
  export RAIDER_CONTEXT='{"approved":["/dev/zero"]}'
  local -A rest=([read_file]='"limit":1' [write_file]='"content":""' [grep]='"pattern":"x"')
  for name in "${!rest[@]}"; do
    for path in pipe /dev/zero; do
      run -1 tool "$name" "{\"path\":\"$path\",${rest[$name]}}"
      has "$output" "not a regular file"
    done
  done
  run -0 tool read_file '{"path":"."}'
  same "$output" $'It is a directory:\npipe'
}

@test "every tool uses an odd name byte for byte" {
  for name in 'a b' -rf $'caf\303\251' $'cafe\314\201' $'a\302\240b'; do
    run -0 tool write_file "{\"path\":\"$name\",\"content\":\"old\"}"
    has "$output" "Created $ROOT/$name"
    run -0 tool edit_file "{\"path\":\"$name\",\"old_string\":\"old\",\"new_string\":\"<$name>\"}"
    holds "$name" "<$name>"
    run -0 tool read_file "{\"path\":\"$name\"}"
    same "$output" $'1\t'"<$name>"
    run -0 tool glob "{\"pattern\":\"$name\"}"
    same "$output" "$name"
    run -0 tool grep "{\"pattern\":\"<$name>\"}"
    same "$output" "$name:1:<$name>"
  done
  run -0 tool list_files '{"path":"."}'
  same "${#lines[@]}" 5
}

@test "limit: the names of list_files" {
  touch name-{1000..4100}
  run -0 tool list_files '{"path":"."}'
  has "$output" name-3900
  lacks "$output" name-4100
  ((${#output} < 30200))
}

@test "limit: a path" {
  capped
  refuses 1 "too long" use read_file '{path: ("a/" * 2048)}'
  echo text >./0
  for n in {1..41}; do ln -s $((n - 1)) "$n"; done
  refuses 0 text use read_file '{path: "40"}'
  refuses 1 "symbolic links" use read_file '{path: "41"}'
}

@test "limit: files that are read or changed" {
  capped
  { printf '\xff\xfe' && yes a | tr '\n' '\0' | head -c $((8 << 20)); } >wide
  refuses 1 binary use read_file '{path: "wide", limit: 1}'
  echo %PDF-1.4 >a.pdf && truncate -s $(((32 << 20) + 1)) a.pdf
  refuses 1 "32 MiB" use read_file '{path: "a.pdf"}'
  truncate -s $(((128 << 20) + 1)) huge
  refuses 1 "128 MiB" use write_file '{path: "huge", content: ""}'
}

@test "limit: the lines of read_file, and a line in it and in grep" {
  capped
  printf '%s\n' "$(times 2000 é)" "$(times 2001 ü)" >wide
  run -0 tool read_file '{"path":"wide"}'
  same "${lines[0]: -2} ${lines[1]: -16}" "éé ü... [truncated]"
  printf '%s\n' "$(times 500 é)" "$(times 501 ü)" >wide
  run -0 tool grep '{"pattern":"."}'
  same "${lines[0]: -2} ${lines[1]: -12}" "éé ü [line cut]"

  seq 2001 | head -c -1 >numbers
  refuses 0 "[Lines 1-2000 of 2001." tool read_file '{"path":"numbers"}'
}

@test "limit: the text of a file" {
  capped
  # Numbers, tabs and newlines add 391 bytes.
  { yes "$(bytes 1000)" | head -n 99 && bytes 609; } >text
  run -0 tool read_file '{"path":"text"}'
  same "${#output}" 100000
  printf x >>text
  refuses 0 "Continue with offset=100." tool read_file '{"path":"text"}'
}
