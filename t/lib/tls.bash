# TLS on loopback, with an authority that is made for one test and thrown away.

# tls_certificates [NAMES]: writes $TLS/ca.pem, and $TLS/server.pem with the certificate and key
# for NAMES (default: DNS:localhost,IP:127.0.0.1). Nothing trusts them until SSL_CERT_FILE says so.
tls_certificates() {
  local new=(openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 1)
  TLS=$TMP/tls
  mkdir -p "$TLS"
  "${new[@]}" -subj "/CN=test authority" -keyout "$TLS/ca.key" -out "$TLS/ca.pem" 2>/dev/null
  "${new[@]}" -subj "/CN=test server" -CA "$TLS/ca.pem" -CAkey "$TLS/ca.key" \
    -addext "subjectAltName=${1:-DNS:localhost,IP:127.0.0.1}" \
    -addext basicConstraints=CA:FALSE -keyout "$TLS/server.key" -out "$TLS/server.crt" 2>/dev/null
  cat "$TLS/server.crt" "$TLS/server.key" >"$TLS/server.pem"
}

# model_start_tls [NAMES]: before the first scripted turn, makes the model's URL https.
model_start_tls() {
  tls_certificates "$@"
  MODEL_CERTIFICATE=$TLS/server.pem model_start
}
