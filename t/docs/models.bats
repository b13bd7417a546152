# The examples of raider-models(7), against scripted servers on loopback.
load ../lib/common
load ../lib/docs
load ../lib/web

setup() {
  common_setup
  mkdir ~/.raider
  model_says ok
  unset RAIDER_ENGINE RAIDER_MODEL RAIDER_URL
  # Whatever is not meant for loopback ends at our own server.
  export https_proxy=$MODEL_URL
}

@test "an alias, an effort and the list of models" {
  ANTHROPIC_BASE_URL=$MODEL_URL run -0 run_example man/raider-models.7.md "--effort high"
  check 'first | (.model | startswith("claude-opus")) and .output_config.effort == "high"' "$MODEL/0.json"
  has "$output" WINDOW
}

@test "a gateway gets the header, the field and the command's key" {
  example man/raider-models.7.md "gateway.example" | sed "s|https://gateway.example|$MODEL_URL|" >~/.raider/config.yml
  echo token >~/gateway-token
  run -0 raider -e openai hi
  check 'first | [.authorization, .["x-team"]] == ["Bearer token", "blue"]' "$MODEL/0.headers"
  check 'first.service_tier == "flex"' "$MODEL/0.json"
}

@test "each cloud's section is a whole set-up" {
  example man/raider-models.7.md "my-deployment" >~/.raider/config.yml
  mkdir "$TMP/bin"
  printf '#!/bin/sh\necho %s\n' "'"'{"AccessKeyId":"ID","SecretAccessKey":"made-up"}'"'" >"$TMP/bin/aws"
  printf '#!/bin/sh\necho made-up\n' >"$TMP/bin/gcloud"
  chmod +x "$TMP"/bin/*
  web_start
  for name in azure bedrock vertex; do
    AZURE_OPENAI_API_KEY=made-up PATH=$TMP/bin:$PATH run -1 raider -e "$name" -o "url=$SITE" hi
  done
  check 'map(select(.method == "POST") | [.path, .headers["api-key"] // .headers.authorization[:16]]) == [
    ["/openai/v1/responses", "made-up"], ["/v1/messages", "AWS4-HMAC-SHA256"],
    ["/v1beta1/projects/my-project/locations/global/publishers/google/models/gemini-3.5-flash-lite:streamGenerateContent", "Bearer made-up"]]' "$REQUESTS"
}
