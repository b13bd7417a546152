# raider's requests against the vendors' own SDK types, and a run against a real llama-server.
load ../lib/common
load ../lib/engine
load install

setup_file() {
  install_npm provider-sdks typescript@5 @types/node@20 openai @anthropic-ai/sdk @google/genai ollama
  install_conda llama 'llama.cpp=*=cpu*'
  NODE=$(command -v node)
  export NODE
}

# type_check: every kept request, as a TypeScript literal of its SDK's type
type_check() {
  ln -sfn "$INTEROP_CACHE/provider-sdks/node_modules" node_modules
  {
    cat "$REPO/t/interop/request_types.ts"
    for file in "$TMP"/strict/*.json; do
      name=${file##*/}
      echo "($(<"$file")) satisfies Requests['${name%%.*}'];"
    done
  } >requests.ts
  "$NODE" node_modules/typescript/bin/tsc --noEmit --strict --skipLibCheck --module node16 requests.ts
}

llama_starts() {
  /usr/bin/python3 "$REPO/t/interop/tiny_gguf.py" tiny.gguf
  start "$INTEROP_CACHE/llama/bin/llama-server" -m tiny.gguf --host 127.0.0.1 --port 0 --offline \
    --threads 1 --parallel 1 --ctx-size 32768 --jinja --chat-template chatml >llama.log 2>&1
  disown
  eventually grep 'listening on' llama.log
  LLAMA=$(grep -om1 'http://127.0.0.1:[0-9]*' llama.log)
}

@test "requests fit the types of the vendors' SDKs, and a wrong field does not" {
  strict_start
  for name in openai responses anthropic gemini ollama; do
    strict_run "$name" >journal
    engine -e "$name" -m m -k test-key -o "url=$STRICT/$name" -o temperature=0.5 -o response_size=99 \
      -o reasoning_effort=low -o parallel_tool_use=false -o prompt_cache_key=k -o prompt_cache_ttl=1h \
      -o thinking_budget=2000 -o inference_geo=us -o seed=1 -o keep_alive=5m \
      -o 'response_format={"type":"json_schema","json_schema":{"name":"n","schema":{"type":"object"}}}' -- \
      '{"type":"tools","tools":[{"name":"f"}]}' "$(<journal)" \
      '{"type":"message","role":"user","content":"See","images":[{"media_type":"image/png","data":"UE5H"},{"media_type":"application/pdf","data":"UERG"}]}'
  done
  run -0 type_check
  sed -i 's/"tool_call_id"/"call_id"/; s/"functionResponse"/"functionResult"/' "$TMP"/strict/*.json
  run ! type_check
  has "$output" call_id
  has "$output" functionResult
}

@test "a run completes against llama-server, without a key, in each dialect that it speaks" {
  llama_starts
  for name in openai anthropic-compat responses; do
    run -0 --separate-stderr raider -e "$name" -m tiny -o "url=$LLAMA/v1" --json "Say ok"
    check 'first | .response == "ok" and .metrics.usage.input_tokens > 0'
  done
  run -0 engine -e openai -o "url=$LLAMA/v1" -- '{"type":"models"}'
  check 'first.models == ["tiny.gguf"]'
  run -0 engine -e openai -o "url=$LLAMA/v1" -- '{"type":"stats","ask_server":true}'
  check 'first | .model == "tiny.gguf" and .context.window == 32768'
}

@test "llama-server's own overflow error leads to a compaction" {
  llama_starts
  jq -nc '{type: "message", role: "user", content: "Say ok"}, (range(10) |
    {type: "message", role: "assistant", content: ("x" * 4000)}, {type: "message", role: "user", content: "Again"})' >history
  run -0 raider-engine -e openai -m tiny -o context_size=1000000 -o "url=$LLAMA/v1" <history
  check 'any(.trigger == "overflow") and .[-2].content == "ok"'
}
