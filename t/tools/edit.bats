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

@test "a Latin-1 file keeps its bytes, and takes neither a rewrite nor UTF-8" {
  printf 'caf\351 old' >f
  edit old new
  run -1 edit new é
  run -1 edit 'caf\ufffd' tea
  run -1 rewrite 'cafe newer'
  holds f 'caf\351 new'
  # In Shift JIS these two bytes are one character.
  printf '\225\\ x' >f
  run -1 edit "\\\\" /
  printf 'a\0b\0' >f
  run -1 edit a xy
}

@test "no final newline is added, and new text is literal" {
  printf 'a\nb' >f
  edit b '$& $$ \\1 \\n'
  holds f 'a\n$& $$ \\1 \\n'
}

@test "a miss in the indentation says so" {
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

@test "an edit needs no read; a rewrite does, and its refusal shows a small file" {
  with_state
  echo one >f
  edit one two
  echo ten >f
  run -1 rewrite new
  has "$output" "has changed since it was read"
  has "$output" $'holds:\nten'
  run -1 rewrite new
  holds f 'ten\n'
  look
  touch -d 2001-01-01 f
  rewrite new
  edit new newer
  rewrite newest
  holds f newest
}

@test "a rewrite needs every line to have been shown, in one read or several" {
  with_state
  seq 3000 >f
  run -1 rewrite x
  has "$output" "has not been read yet"
  look
  run -1 rewrite x
  has "$output" "only in part"
  edit '\n2999\n' '\nx\n'
  look '"offset":2000'
  run -1 rewrite x
  look '"limit":1999'
  rewrite "$(printf %07000d 0)"
  printf ' ' >>f
  look
  run -1 rewrite x
  has "$output" "only in part"
}

@test "a file that cat showed whole counts as read" {
  with_state
  seq 2000 >f
  tool bash '{"command":"cat f | head"}'
  run -1 rewrite x
  tool bash '{"command":"cat f"}'
  rewrite x
}

@test "a file that a read would not show is not quoted, or probed, by an edit" {
  with_state
  echo KEY=hidden | tee f >.env
  export RAIDER_CONTEXT="{\"excluded\":[\"$ROOT/f\"],\"secrets\":{\"lifted\":[]}}"
  for path in f .env; do
    run -1 tool edit_file "{\"path\":\"$path\",\"old_string\":\"KEY=h\",\"new_string\":\"x\"}"
    has "$output" "has not been read"
    run -1 tool write_file "{\"path\":\"$path\",\"content\":\"x\"}"
    lacks "$output" hidden
  done
}

@test "a miss shows the nearest lines, several matches their places, and a repeat says so" {
  printf 'import os\n\ndef total(items):\n    return sum(items) + TAX\nx = TAX\n' >f
  run -1 edit 'def total(items):\n    return sum(items) + FEE' pass
  has "$output" $'\n3\tdef total(items):\n4\t    return sum(items) + TAX\nhint'
  run -1 edit TAX FEE
  has "$output" $'2 times, at:\n4\t    return sum(items) + TAX\n5\tx = TAX\n'
  edit 'x = TAX' 'y = TAX'
  run -1 edit 'x = TAX' 'y = TAX'
  has "$output" "already there, at line 5"
  edit 'import os' 'import os\nimport sys'
  run -1 edit 'import os' 'import os\nimport sys'
  has "$output" "already there, at line 1"
}

@test "append adds to a file, and an argument that a tool does not know is refused" {
  printf 'a\r\n' >f
  tool write_file '{"path":"f","content":"b\n","append":true}'
  run -1 tool write_file '{"path":"f","content":"c","mode":"a"}'
  has "$output" "unknown argument 'mode'"
  run -1 edit '\r' '' '"expected_replacements":3'
  holds f 'a\r\nb\r\n'
}

@test "a notebook is edited in its cells' source, and the rest keeps its bytes" {
  notebook() {
    printf '{\n "cells": [\n  {"source": "# Title", "n": 1.50},\n  {"outputs": [{"source": "os"}],
   "source": [\n    %s\n   ]}\n ]\n}\n' "$1"
  }
  notebook '"import os"' >n.ipynb
  tool edit_file '{"path":"n.ipynb","old_string":"import os","new_string":"import os\nprint(\"é\")"}'
  same "$(<n.ipynb)" "$(notebook $'"import os\\n",\n    "print(\\"é\\")"')"
  tool edit_file '{"path":"n.ipynb","old_string":"1.50","new_string":"2"}'
  run -1 tool edit_file '{"path":"n.ipynb","old_string":"\"n\": 2","new_string":"n"}'
  has "$output" "not be a valid notebook"
  run -1 tool write_file '{"path":"n.ipynb","content":"import os"}'
  jq -e '.cells[0].n == 2' n.ipynb
}

@test "writers of one file wait for each other, and no edit is lost" {
  seq -f '<%g>' 40 >f
  local writers=()
  for n in {1..40}; do
    edit "<$n>" "[$n]" >/dev/null &
    writers+=($!)
  done
  wait "${writers[@]}"
  same "$(<f)" "$(seq -f '[%g]' 40)"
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

@test "limit: past 8 MiB only an exact match is taken" {
  capped
  local edit='{path: "f", old_string: "a  \nb", new_string: "c"}'
  { printf 'a\nb\n' && bytes $(((8 << 20) - 3)); } >f
  refuses 1 "was not found" use edit_file "$edit"
  truncate -s -1 f
  run -0 use edit_file "$edit"
  same "$(head -n 1 f)" c
}

@test "limit: a file that another program keeps locked is refused after 10 seconds" {
  echo old >f
  exec 8<f
  flock 8
  refuses 1 "locked by another program" use edit_file '{path: "f", old_string: "old", new_string: "new"}'
  holds f 'old\n'
}
