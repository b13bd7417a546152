# The limit of raider-limits(7) that needs more memory than `capped` gives.
load ../lib/common
load ../lib/limits

@test "512 MiB of a diff" {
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
