#!/usr/bin/env bats
# write_file, edit_file and multi_edit.
load ../lib/common
load ../lib/tools
load ../lib/rpc
load ../lib/limits

# edit OLD NEW [MORE_ARGUMENTS]: in the file "f"; both are JSON string contents.
edit() { tool edit_file "{\"path\":\"f\",\"old_string\":\"$1\",\"new_string\":\"$2\"${3:+,$3}}"; }
rewrite() { tool write_file "{\"path\":\"f\",\"content\":\"$1\"}"; }
look() { tool read_file "{\"path\":\"f\"${1:+,$1}}" >/dev/null; }

@test "write_file makes the directories and says which it did" {
  run -0 tool write_file '{"path":"a/b/c","content":"x"}'
  same "$output" "Created $ROOT/a/b/c"
  run -0 tool write_file '{"path":"a/b/c","content":"y"}'
  same "$output" "Updated $ROOT/a/b/c"
  holds a/b/c y
}

@test "an edit needs exactly one match, or replace_all" {
  printf 'x x x' >f
  run -1 edit x y
  has "$output" "occurs 3 times"
  run -1 edit z y
  has "$output" "not found"
  run -1 edit x x
  holds f 'x x x'
  run -0 edit x y '"replace_all":true'
  holds f 'y y y'
}

@test "an empty old_string creates a file but never replaces one" {
  with_state
  run -1 edit a b
  has "$output" "does not exist"
  edit '' text
  run -1 edit '' other
  holds f text
}

@test "an edit sent with LF matches CRLF and mixed files, and lines keep their endings" {
  printf 'a\r\nb\r\nc\r\n' >f
  edit 'a\nb' 'A\nnew\nB'
  holds f 'A\r\nnew\r\nB\r\nc\r\n'
  printf 'a\nb\r\nc\nd\r\n' >f
  edit 'a\nb\nc\nd' 'a\nb\nb2\nc\nd'
  same "$(grep -v b2 f | od -c)" "$(printf 'a\nb\r\nc\nd\r\n' | od -c)"
  printf 'a\r\n' >f
  rewrite 'x\ny\n'
  holds f 'x\r\ny\r\n'
}

@test "a BOM and UTF-16 survive an edit and a rewrite" {
  printf '\357\273\277old' >f
  edit old new
  holds f '\357\273\277new'
  rewrite all
  holds f '\357\273\277all'
  printf '\377\376a\0b\0' >f
  edit b é
  holds f '\377\376a\0\351\0'
  printf '\376\377\0a' >f
  rewrite z
  holds f '\376\377\0z'
  printf '\377\376a\0\0\330' >f
  run -1 edit a b
  holds f '\377\376a\0\0\330'
}

@test "a Latin-1 file keeps its bytes, and takes neither U+FFFD nor UTF-8" {
  printf 'caf\351 old' >f
  edit old new
  run -1 edit new é
  run -1 edit 'caf\ufffd' tea
  run -1 rewrite 'caf\ufffd newer'
  holds f 'caf\351 new'
}

@test "no final newline is added, and new text is literal" {
  printf 'a\nb' >f
  edit b '$& $$ \\1 \\n'
  holds f 'a\n$& $$ \\1 \\n'
}

@test "spaces never match tabs, and the miss says so" {
  printf '\tif x:\n\t\ty\n' >f
  run -1 edit '    if x:\n        y' z
  has "$output" "only whitespace differs"
  holds f '\tif x:\n\t\ty\n'
}

@test "a symlink stays a link, hard links stay joined, and the mode stays" {
  echo old >target
  chmod 755 target
  ln -s target f
  edit old new
  [ -L f ]
  holds target 'new\n'
  ln target twin
  edit new longer
  holds twin 'longer\n'
  edit longer s
  holds twin 's\n'
  same "$(stat -c '%a %h' target)" "755 2"
}

@test "a read-only file is refused" {
  echo old >f
  chmod 444 f
  run -1 edit old new
  has "$output" "is read-only"
  run -1 rewrite new
  holds f 'old\n'
}

@test "a file must be read first, and again after someone else changed it" {
  with_state
  echo one >f
  run -1 edit one two
  has "$output" "has not been read"
  run -1 rewrite two
  look
  touch -d 2001-01-01 f
  edit one two
  edit two six
  cp -p f before
  echo ten >f
  touch -r before f
  run -1 edit ten one
  has "$output" "has changed since it was read"
  look
  edit ten one
}

@test "a partial read permits an edit; a refused one does not" {
  with_state
  seq 1500000 >f
  run -1 look
  run -1 edit 1499999 x
  look '"limit":1'
  edit 1499999 x
  same "$(tail -n 2 f)" $'x\n1500000'
}

@test "a write past the file size limit leaves the old content" {
  seq 1000 >old
  cp old f
  for links in 1 2; do
    ((links == 1)) || ln f twin
    for size in 3000 9000; do
      (ulimit -f 2 && ! rewrite "$(printf "%0${size}d" 0)" 2>"$TMP/error")
      has "$(cat "$TMP/error")" "File too large"
      cmp old f
    done
  done
  same "$(ls -A)" $'f\nold\ntwin'
}

@test "a full disk leaves the old content, also with two hard links" {
  unshare -Urm mount -t tmpfs none . || skip "cannot mount a small file system here"
  printf '{"path":"f","content":"%0200000d"}' 0 >"$TMP/arguments"
  run -0 unshare -Urm sh -ec 'mount -t tmpfs -o size=64k none "$PWD"; cd "$PWD"; echo old >f
    "$1" <"$2" || cat f; ln f twin; "$1" <"$2" || cat twin; ls -A' \
    - "$BUILD/libexec/raider/raider-tool-write_file" "$TMP/arguments"
  local error="raider-tool-write_file: cannot write '$ROOT/f': No space left on device"
  same "$output" "$(printf '%s\n' "$error" old "$error" old f twin)"
}

@test "multi_edit builds each edit on the last, and makes all or none" {
  echo a >f
  local edits='{"old_string":"a","new_string":"b"},{"old_string":"b","new_string":"c"}'
  run -1 tool multi_edit "{\"path\":\"f\",\"edits\":[$edits,{\"old_string\":\"z\",\"new_string\":\"y\"}]}"
  has "$output" "edit 3 failed"
  run -1 tool multi_edit "{\"path\":\"f\",\"edits\":[$edits,{\"old_string\":\"c\",\"new_string\":\"a\"}]}"
  has "$output" "change nothing"
  holds f 'a\n'
  run -0 tool multi_edit "{\"path\":\"f\",\"edits\":[$edits]}"
  same "${lines[2]}" '2. "b" -> "c"'
  holds f 'c\n'
}

@test "a preview changes nothing, and is a diff that git applies" {
  seq 20 >f
  tool edit_file '{"path":"f","old_string":"10\n","new_string":"ten\n"}' --preview >"$TMP/diff"
  tool write_file '{"path":"new/g","content":"x"}' --preview >>"$TMP/diff"
  same "$(ls; cat f)" "$(echo f; seq 20)"
  git apply "$TMP/diff"
  same "$(sed -n 10p f)" ten
  holds new/g x
}

@test "raider tool edits a file without a read" {
  echo old >f
  raider tool edit_file <<<'{"path":"f","old_string":"old","new_string":"new"}'
  holds f 'new\n'
}

@test "a file in the system prompt counts as read, unless it has changed since, even before any call" {
  echo "one two" | tee CLAUDE.md CLAUDE.local.md >other.md
  model_calls write_file '{"path":"CLAUDE.md","content":"new"}' \
    write_file '{"path":"CLAUDE.local.md","content":"new"}' write_file '{"path":"other.md","content":"new"}'
  model_says Done.
  rpc_start --dangerously-skip-permissions
  rpc_send '{"type":"status","id":1}'
  rpc_await reply
  # The clock of files moves in steps.
  local started_by=$EPOCHREALTIME
  by_hand() { echo mine >CLAUDE.local.md && [[ $(stat -c %.6Z CLAUDE.local.md) > $started_by ]]; }
  eventually by_hand

  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_end

  same "$(cat CLAUDE.md CLAUDE.local.md other.md)" $'newmine\none two'
}

@test "limit: what an edit makes of a file" {
  capped
  bytes 16384 >f
  refuses 1 "larger than 128 MiB" use edit_file '{path: "f", old_string: "x", new_string: ("y" * 8193), replace_all: true}'
  same "$(wc -c <f)" 16384
}
