#!/usr/bin/env bats
# apply_patch.
load ../lib/common
load ../lib/tools

# apply [OPTION] <<BODY: the lines between the patch's first and last.
# shellcheck disable=SC2120 # `run` passes the option
apply() {
  tool apply_patch "$(jq -Rsc '{input: ("*** Begin Patch\n" + . + "*** End Patch\n")}')" "$@"
}

@test "a patch adds, changes, moves and deletes, and its preview changes nothing" {
  printf 'def a():\n  x\ndef b():\n  x\n\n  y\n' >code
  echo old | tee gone >script
  chmod 755 script
  cat >"$TMP/patch" <<'END'
*** Add File: new/file
+one

+two

*** Update File: code
@@ def b():
-  x
+  z

   y
*** Update File: script
*** Move to: bin/script
@@
-old
+new
*** Delete File: gone
END
  run -0 apply --preview <"$TMP/patch"
  has "$output" $'--- a/gone\n+++ /dev/null'
  has "$output" $'--- a/script\n+++ b/bin/script'
  same "$(ls)" $'code\ngone\nscript'

  apply <"$TMP/patch"

  same "$(ls)" $'bin\ncode\nnew'
  holds new/file 'one\n\ntwo\n'
  holds code 'def a():\n  x\ndef b():\n  z\n\n  y\n'
  holds bin/script 'new\n'
  [ -x bin/script ]
}

@test "line endings, blanks, a BOM and the want of a final newline stay" {
  printf '\357\273\277a “q”  \r\nb\r\nb' >f
  apply <<<$'*** Update File: f\n a "q"\n+new\n@@\n-b\n+c\n*** End of File'
  holds f '\357\273\277a “q”  \r\nnew\r\nb\r\nc'
}

@test "a patch with one part that cannot apply changes no file" {
  echo 'count = 1' | tee a b >c
  ln -s c link
  local first=$'*** Update File: a\n-count = 1\n+count = 2\n*** Add File: new\n+x\n'
  run -1 apply <<<"$first"$'*** Update File: b\n-count = 7\n+x'
  has "$output" $'no file was changed: b: change 1: its lines were not found\nThe nearest lines are:\n1\tcount = 1'
  run -1 apply <<<"$first"$'*** Update File: b\n*** Move to: c'
  has "$output" "exists already"
  run -1 apply <<<"$first*** Delete File: link"
  run -1 apply <<<"$first*** Delete File: absent"
  run -1 apply <<<"$first*** Add File: ../outside"
  has "$output" "it is outside"
  same "$(ls; cat a)" $'a\nb\nc\nlink\ncount = 1'
}

@test "a write that fails takes back those before it" {
  echo old | tee a b >c
  too_large() {
    ulimit -f 2
    apply <<<$'*** Update File: a\n-old\n+new\n*** Delete File: b\n*** Update File: c\n*** Move to: d
*** Add File: e\n*** Add File: z\n+'"$(printf %03000d 0)"
  }
  run -1 too_large
  has "$output" "no file was changed: cannot write"
  same "$(ls; cat ./*)" $'a\nb\nc\nold\nold\nold'
}

@test "a patch that is malformed or cut off is refused with its line" {
  run -1 apply <<<$'*** Update File: a\nx = 1'
  has "$output" "line 3 of the patch, 'x = 1': each line of a change starts with"
  run -1 tool apply_patch '{"input":"*** Begin Patch\n*** Add File: a\n+x\n"}'
  has "$output" "must end with"
  [ ! -e a ]
}

@test "limit: a patch has at most 500 files" {
  capped
  run -1 apply < <(seq -f '*** Add File: f%g' 501)
  has "$output" "more than 500 files"
}

@test "a notebook is patched in its cells' source, or else in its JSON" {
  printf '{"cells": [{"source": ["a = 1\\n", "b = 2"]}, {"source": "c"}],\n"n": 1\n}\n' >n.ipynb

  apply <<<$'*** Update File: n.ipynb\n a = 1\n-b = 2\n+b = 3'
  apply <<<$'*** Update File: n.ipynb\n-"n": 1\n+"n": 2'

  check '.[0] == {cells: [{source: ["a = 1\n", "b = 3"]}, {source: "c"}], n: 2}' n.ipynb
}
