# The limits of undo, of a copy and of a schema.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/limits
load ../lib/undo
load ../lib/faults

setup() {
  common_setup
  capped
}

@test "500,000 files, for undo and for a copy" {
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

@test "32 MiB of a file, and 256 MiB of new content in a snapshot" {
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

@test "256 MiB of content that an undo replaces" {
  work_tree
  does "$(shell 'truncate -s 32M big{1..8}; echo >last')"

  refuses 1 "for want of a copy (too large or unreadable): 'last'" raider undo

  [ "$(ls)" = $'file\nlast' ]
}

@test "512 MiB in the store" {
  echo first >note
  does "$(writes note second)"
  truncate -s 512M .raider/checkpoints/objects/*

  does "$(writes note third)"

  [ "$(raider-checkpoint list | wc -l)" = 1 ]
  [ -z "$(find .raider/checkpoints -size +1M)" ]
  raider undo
  [ "$(<note)" = second ]
}

@test "4 GiB for the copy of a replay" {
  does "$(shell true)"
  truncate -s $(((4 << 30) + 1)) sparse

  refuses 1 "holds more than 4" raider replay "$(basename .raider/sessions/*.jsonl .jsonl)"

  nothing_stays
}

@test "a chain of 501 references is refused in either order, and 500 work on every level" {
  jq -n '{"$defs": ([range(1001; 1502) | {"\(.)": {"$ref": "#/$defs/\(. - 1)"}}] | add + {"1000": {}})}' >schema
  refuses 2 "more than 500" raider-validate --check schema

  jq -n '{"$ref": "#/$defs/1", "$defs": ([range(1; 499) | {"\(.)": {"$ref": "#/$defs/\(. + 1)"}}] | add
    + {"499": {items: {"$ref": "#"}}})}' >schema
  is_sanitized || raider-validate schema <<<"$(times 200 '[')$(times 200 ']')"
}
