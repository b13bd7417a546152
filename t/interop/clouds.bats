# The engines of the three clouds beside the clouds' own SDKs. Both send the same request to a
# scripted server on loopback, with made-up credentials.
load ../lib/common
load ../lib/engine
load ../lib/web
load install

setup_file() {
  install_npm cloud-sdks openai@7.83.0 @google/genai@3.12.0 @anthropic-ai/bedrock-sdk@1.4.2 @anthropic-ai/vertex-sdk@1.2.3
  NODE=$(command -v node)
  export NODE
}

setup() {
  common_setup
  web_start
  ln -s "$INTEROP_CACHE/cloud-sdks/node_modules" node_modules
  cp "$REPO/t/interop/clouds.mjs" .
  export AWS_EC2_METADATA_DISABLED=true METADATA_SERVER_DETECTION=none
}

# answers PATH EVENT...
answers() { printf 'data: %s\n\n' "${@:2}" | serve "$1" text/event-stream; }

claude_answers() {
  answers "$1" '{"type":"content_block_delta","index":0,"delta":{"text":"ok"}}' '{"type":"message_stop"}'
}

# both_send CLOUD OPTION...: the SDK's request and the engine's have the same path, credentials and body
both_send() {
  : >"$REQUESTS"
  run -0 "$NODE" clouds.mjs "$1" "$SITE"
  run -0 ask -o response_size=4000 "${@:2}"
  check '.[-2].content == "ok"'
  check 'map([.path, .query, (.body | fromjson | del(.prompt_cache_key)), (.headers |
      (.authorization // "" | sub(", SignedHeaders.*"; "")), .["api-key", "x-api-key", "x-goog-api-key", "x-amz-security-token", "anthropic-version"])])
    | length == 2 and first == last' "$REQUESTS"
}

@test "Azure OpenAI, with a key and with an Entra token" {
  answers /openai/v1/responses '{"type":"response.output_text.delta","delta":"ok"}' '{"type":"response.completed","response":{}}'
  AZURE_OPENAI_ENDPOINT=$SITE AZURE_OPENAI_API_KEY=test-key run -0 ask -m mine
  both_send azure -e azure -m mine -o "url=$SITE" -k test-key
  both_send azure-entra -e azure -m mine -o "url=$SITE" -o 'api_key_command=echo eyJtest'
}

@test "Amazon Bedrock, with a key and with a signature that AWS's signer gives too" {
  claude_answers /anthropic/v1/messages
  local options=(-e bedrock -o "url=$SITE/anthropic" -o region=eu-west-1)
  both_send bedrock "${options[@]}" -k test-key
  echo '{"AccessKeyId":"TESTID","SecretAccessKey":"test-secret","SessionToken":"test-session"}' >exported
  both_send bedrock-signed "${options[@]}" -o 'api_key_command=cat exported'
  export AWS_ACCESS_KEY_ID=TESTID AWS_SECRET_ACCESS_KEY=test-secret AWS_SESSION_TOKEN=test-session
  both_send bedrock-signed "${options[@]}"
  tail -1 "$REQUESTS" >signed
  [ "$("$NODE" clouds.mjs signature <signed)" = "$(jq -r .headers.authorization signed)" ]
  [ "$(jq '.body += " "' signed | "$NODE" clouds.mjs signature)" != "$(jq -r .headers.authorization signed)" ]
}

@test "Google Vertex, with Gemini and with Claude" {
  local place=projects/p/locations/us-east5/publishers
  local options=(-o "url=$SITE" -o project=p -o region=us-east5 -o 'api_key_command=echo test-token')
  answers "/v1beta1/$place/google/models/gemini-3.5-flash-lite:streamGenerateContent" \
    '{"candidates":[{"content":{"parts":[{"text":"ok"}]},"finishReason":"STOP"}]}'
  both_send vertex -e vertex "${options[@]}"
  claude_answers "/v1/$place/anthropic/models/claude-haiku-5-5:streamRawPredict"
  both_send vertex-anthropic -e vertex-anthropic "${options[@]}"
}
