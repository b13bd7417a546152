# A scripted web server on loopback: see web_server.py.

# web_start [CERTIFICATE]: sets $PORT, $SITE (its URL) and $REQUESTS (a JSON line for each).
web_start() {
  WEB=$(mktemp -d "$TMP/web.XXXX")
  REQUESTS=$WEB/requests
  mkfifo "$WEB/port"
  touch "$WEB/routes" "$REQUESTS"
  /usr/bin/python3 -SE "$REPO/t/lib/web_server.py" "$WEB" "$@" >"$WEB/port" 2>"$WEB/log" 3>&- &
  started+=("$!")
  disown
  read -r PORT <"$WEB/port"
  # shellcheck disable=SC2034
  SITE=http${1:+s}://127.0.0.1:$PORT
}

# serve PATH TYPE [MORE_MEMBERS] < BODY
serve() {
  local file
  file=$(mktemp "$WEB/body.XXXX")
  cat >"$file"
  echo "{\"path\":\"$1\",\"file\":\"$file\",\"headers\":{\"Content-Type\":\"$2\"}${3:+,$3}}" >>"$WEB/routes"
}

# redirect PATH LOCATION
redirect() {
  echo "{\"path\":\"$1\",\"status\":302,\"headers\":{\"Location\":\"$2\"}}" >>"$WEB/routes"
}
