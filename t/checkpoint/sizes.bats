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

@test "limit: 32 MiB of a file, and 256 MiB of new content in a snapshot" {
  capped
  work_tree
  mkdir .raider
  echo '*' >.raider/.gitignore
  for n in {1..8}; do echo "$n" >"big$n"; done
  truncate -s 32M big?
  truncate -s $(((32 << 20) + 1)) a-giant
  echo 1 >last
  does "$(shell 'rm a-giant last; echo new >file')"

  refuses 1 "for want of a copy (too large or unreadable): 'a-giant', 'last'" raider undo

  [ "$(<file)" = old ]
  (($(du -sm .raider/checkpoints | cut -f1) <= 257))
}

@test "limit: 256 MiB of content that an undo replaces" {
  capped
  work_tree
  does "$(shell 'truncate -s 32M big{1..8}; echo >last')"

  refuses 1 "for want of a copy (too large or unreadable): 'last'" raider undo

  [ "$(ls)" = $'file\nlast' ]
}

@test "limit: 512 MiB in the store" {
  capped
  echo first >note
  does "$(writes note second)"
  truncate -s 512M .raider/checkpoints/objects/*

  does "$(writes note third)"

  [ "$(raider-checkpoint list | wc -l)" = 1 ]
  [ -z "$(find .raider/checkpoints -size +1M)" ]
  raider undo
  [ "$(<note)" = second ]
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
