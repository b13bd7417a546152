# My own settings.
permissions:
  deny: ["Read(private)"]  # never
providers:
  acme:
    allow_internal: 1
    auth:
    - api_key
    credential_env: ACME_API_KEY
    endpoints:
      main: openai-chat at https://127.0.0.1:39367 with api_key
    fingerprint: "3e6712e41cdfcadb7c6c7bc5752798a6ff752bc5de4b848520c0066f785a4c25"
    issuer: https://127.0.0.1:39367
    origin: https://127.0.0.1:39367
    pinned_at: "2027-01-02T19:55:50Z"
    provider_id: acme
  open:
    allow_internal: 1
    auth: []
    endpoints:
      main: openai-chat at https://127.0.0.1:39367 with no auth
    fingerprint: "3592aa0434504bebf28b454f6bd63c16b28151b70d966ad9db8a9aba3d990829"
    issuer: https://127.0.0.1:39367
    origin: https://127.0.0.1:39367
    pinned_at: "2027-01-02T19:55:50Z"
    provider_id: acme
