# The limits of raider-limits(7) on what a model's server sends.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/limits
load ../lib/web

@test "limit: a model's reply, and a list of models" {
  capped
  web_start
  echo '{"data":[{"id":"a"}],"has_more":true,"last_id":"a"}' | serve /v1/models application/json
  run -0 raider-engine -e anthropic -k none -o "url=$SITE/v1" <<<'{"type":"models"}'
  check 'length == 20' "$REQUESTS"

  printf ':%s\n\n' "$(bytes 1000000)" | serve /v1/chat/completions text/event-stream '"manner":"endless"'
  refuses 1 "larger than 128 MiB" raider -e openai -k none -o "url=$SITE/v1" -o max_retries=0 Go
}
