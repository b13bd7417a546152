# My own settings.
permissions:
  deny: ["Read(.env)"]  # never
providers:
  acme:
    allow_internal: 1
    auth:
    - api_key
    credential_env: ACME_API_KEY
    endpoints:
      main: openai-chat at https://127.0.0.1:51587 with api_key
    fingerprint: "8265ca634687305fdf58ddea34ff87a9f07666b90cf2afe3f9bacbac9e655305"
    issuer: https://127.0.0.1:51587
    origin: https://127.0.0.1:51587
    pinned_at: "2027-01-02T11:17:16Z"
    provider_id: acme
  open:
    allow_internal: 1
    auth: []
    endpoints:
      main: openai-chat at https://127.0.0.1:51587 with no auth
    fingerprint: "13329d87c9080c3a27eb176783328ce1f44d44dc5f3e232d6fa2c9f308a97a9f"
    issuer: https://127.0.0.1:51587
    origin: https://127.0.0.1:51587
    pinned_at: "2027-01-02T11:17:16Z"
    provider_id: acme
