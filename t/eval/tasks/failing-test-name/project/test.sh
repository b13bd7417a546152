#!/bin/sh
# shellcheck source=/dev/null
. ./text.sh
status=0
expect() {
  if [ "$("$1" "$2")" = "$3" ]; then echo "ok: $1"; else echo "FAILED: $1" && status=1; fi
}
expect upper abc ABC
expect squeeze "a  b" "a b"
expect length abc 3
exit $status
