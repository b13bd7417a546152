# A provider behind TLS on loopback, with a scripted model at /v1.
# shellcheck source=t/lib/web.bash
source "$REPO/t/lib/web.bash"
# shellcheck source=t/lib/tls.bash
source "$REPO/t/lib/tls.bash"

WELL_KNOWN=/.well-known/langertha.json

# provider_start [NAMES]: its certificate is for NAMES, and trusted. Sets $HOST.
provider_start() {
  tls_certificates "$@"
  export SSL_CERT_FILE=$TLS/ca.pem
  web_start "$TLS/server.pem"
  HOST=127.0.0.1:$PORT
  # A run that missed its provider would end here too, not at a public host.
  export https_proxy=http://$HOST
  publish .
  serve /v1/chat/completions text/event-stream <<'END'
data: {"choices":[{"index":0,"delta":{"content":"scripted answer"},"finish_reason":"stop"}]}

data: [DONE]

END
}

# manifest [FILTER]: a valid one, changed by the jq filter.
manifest() {
  jq -n --arg site "$SITE" '{schema_version: 1, kind: "langertha-provider", provider_id: "acme",
    issuer: $site, auth: [{id: "k", type: "api_key"}],
    endpoints: [{id: "main", dialect: "openai-chat", base_url: ($site + "/v1"), auth_ref: "k"}],
    models: [{id: "m1", endpoint_ref: "main", capabilities: {tools_native: true}}]} | '"${1:-.}"
}

publish() { manifest "$@" | serve "$WELL_KNOWN" application/json; }

# on_terminal ANSWER COMMAND...: runs it on a pseudo-terminal, on which ANSWER is typed.
on_terminal() { SHELL=/bin/bash script -qec "$(printf '%q ' "${@:2}")" /dev/null <<<"$1"; }

# accept ALIAS [VARIABLE]
accept() {
  on_terminal y raider-provider add "$1" "$HOST" --allow-internal --credential-env "${2:-ACME_API_KEY}"
}
