raiders:
  bjorn:
    persona: caveman
limits: {runs: 1}
telegram:
  url: http://127.0.0.1:PORT
  bots: {ops: {token_env: BOT_TOKEN, allowlist: [7], allowed_chats: [-5], routing: {'*': bjorn}}}
