# -f
load ../lib/common

setup() {
  common_setup
  printf '\x89PNG\r\n\x1a\n0000' >picture.txt
}

@test "text, an image and a PDF go with the prompt, told apart by their content" {
  printf '\xef\xbb\xbfone\r\ntwo' >notes.png
  printf '%%PDF-1.4 nothing' >paper
  model_says ok

  run -0 raider -e anthropic -k not-a-real-key -f notes.png -f picture.txt -f paper -f <(echo piped) Look

  check '.[0].messages[0].content | map(.source.media_type // empty) == ["image/png", "application/pdf"]
    and (map(.text // "") | add | contains("Look\n\n<file path=\"notes.png\">\none\r\ntwo\n</file>") and contains("piped"))' \
    "$MODEL/0.json"
}

@test "a key in an attachment reaches neither the model nor the journal" {
  echo "key: sk-not-a-real-key-123" >settings
  model_says ok

  OPENAI_API_KEY=sk-not-a-real-key-123 run -0 raider -f settings Look

  has "$(model_heard 0)" "key: [redacted key]"
  run -1 grep -r sk-not-a-real-key-123 .raider
}

@test "what cannot be attached is exit 2 before any request" {
  model_start
  printf 'a\0b' >binary
  mkfifo fifo
  head -c 9M /dev/zero | tr '\0' a >long
  cat picture.txt long >huge
  for file in missing binary fifo . long huge; do
    run -2 raider -f "$file" Look
    has "$output" "cannot attach '$file'"
  done
  run -2 raider -o images=false -f picture.txt Look
  has "$output" "takes no images"
  run -2 raider -f picture.txt mcp serve
  [ "$(model_requests)" = 0 ]
}

@test "with --rpc they go with the first prompt only" {
  echo attached >notes
  model_says one
  model_says two

  run -0 raider --rpc -f notes < <(printf '{"type":"prompt","content":"%s"}\n' /help a b)

  has "$(model_heard 0)" attached
  [ "$(model_heard 1 | tail -n 1)" = b ]
  lacks "$(model_heard 1)" attached
}
