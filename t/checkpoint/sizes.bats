# The limits of raider-limits(7) on undo, on a copy and on a patch.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/limits
load ../lib/undo
load ../lib/faults

@test "limit: a copy for --patch, and a file in its diff" {
  capped
  scripts
  git init -q
  scripts 'call("bash"; {command: "truncate -s 33554433 new"})'
  refuses 1 "32 MiB" raider --patch --dangerously-skip-permissions --sandbox=off Go

  truncate -s $(((4 << 30) + 1)) sparse
  refuses 1 "GiB" raider --patch Go
}

@test "limit: 500,000 files, for undo and for a copy" {
  capped
  needs_mounts
  work_tree
  mkdir -p "$TMP/0" "$TMP"/{1,2}/{0..9} many/{0..4}
  (cd "$TMP/0" && seq 999 | xargs touch)
  script <<<"$(writes file new; shell 'touch other')"

  # One folder is seen 500 times, which is far quicker than making the names.
  run -0 unshare -Urm bash -ec 'for n in {0..9}; do mount --rbind ../0 ../1/$n; done
    for n in {0..9}; do mount --rbind ../1 ../2/$n; done
    for n in {0..4}; do mount --rbind ../2 many/$n; done
    raider -n --permission-mode bypassPermissions Go
    raider -n --patch Go || echo "refused with $?"'

  has "$output" "undo will not cover what commands change: '$ROOT' holds more than 500000 files"
  has "$output" $'holds more than 500000 files\nrefused with 1'
  raider undo
  [ "$(<file)" = old ]
  [ -e other ]
}

@test "limit: 32 MiB of a file, and 256 MiB of a snapshot, which go to tracked and small files" {
  capped
  work_tree
  truncate -s 32M file big{1..7}
  truncate -s $(((32 << 20) + 1)) a-giant
  echo 1 >last

  run -0 does "$(shell 'rm last; echo new >file')"

  has "$output" "undo cannot bring back 'big7', 'a-giant'"
  raider undo
  [ "$(stat -c %s file last | xargs)" = "33554432 2" ]
  run -0 does "$(shell 'rm big7')"
  lacks "$output" a-giant
  refuses 1 "no copy to restore of 'big7'" raider undo
}

@test "limit: 1 MiB of an ignored file, and 1,000 names in an ignored folder" {
  capped
  work_tree
  mkdir fits.log full.log
  (cd fits.log && seq 1000 | xargs touch && cd ../full.log && seq 1001 | xargs touch)
  truncate -s 1M small.log
  truncate -s $(((1 << 20) + 1)) large.log

  records 'rm -r ./*.log'

  refuses 1 "no copy to restore of 'full.log', 'large.log'" raider undo
}

@test "limit: 32 MiB of ignored files, and 10,000 names in ignored folders" {
  capped
  work_tree
  truncate -s 1M {10..42}.log
  records 'rm ./*.log'
  refuses 1 "no copy to restore of '42.log'" raider undo

  mkdir {a..k}.log
  touch k.log/one
  (cd a.log && seq 1000 | xargs touch)
  for name in {b..j}; do cp -al a.log/. "$name.log"; done
  records 'rm -r j.log/1 k.log'
  # Each file counts for 4 KiB, so those of j.log are listed but find no room.
  refuses 1 "no copy to restore of 'j.log/1', 'k.log'" raider undo
}

@test "limit: 512 MiB of older contents, of which a batch takes none from a person" {
  capped
  work_tree
  # Each of these seems to have replaced 200 MiB.
  large_run() {
    echo "$1" >"$1"
    records "echo changed >$1" --session "20260101-000000-$1" "${@:2}"
    truncate -s 200M "$(store)objects/$(git hash-object --stdin <<<"$1")"
  }
  has_content() { [ -e "$(store)objects/$(git hash-object --stdin <<<"$1")" ]; }
  large_run aaaa --attended
  records 'echo small >file' --session 20260101-000000-bbbb
  large_run cccc
  large_run dddd
  head -c 5M /dev/zero >enough-to-tidy-up

  records 'touch last'

  has_content aaaa
  has_content dddd
  refuses 1 "no copy to restore of 'cccc'" raider undo cccc
  raider undo bbbb
  [ "$(<file)" = old ]
}

@test "limit: 4 GiB for the copy of a replay" {
  capped
  does "$(shell true)"
  truncate -s $(((4 << 30) + 1)) sparse

  refuses 1 "holds more than 4" raider replay "$(basename .raider/sessions/*.jsonl .jsonl)"

  nothing_stays
}

@test "limit: 512 MiB of a diff" {
  # A buffer that has to grow past 512 MiB takes three times that for a moment.
  capped 2
  git init -q
  # A stand-in, since a real diff of that size takes git many seconds.
  executable "$TMP/bin/git" <<'SH'
#!/bin/sh
case "$*" in *diff-tree*) exec head -c 536870913 /dev/zero ;; esac
exec /usr/bin/git "$@"
SH
  scripts 'call("write_file"; {path: "new", content: "work"})'

  PATH=$TMP/bin:$PATH refuses 1 "printed too much" raider --patch Go

  local kept=("$TMPDIR"/*.kept)
  has "${output?}" "kept in '${kept[0]}'"
  [ "$(<"${kept[0]}/new")" = work ]
}
