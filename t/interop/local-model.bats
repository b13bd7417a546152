# The manual's way to a local model, with a real llama-server and a tiny generated model.
load ../lib/common
load ../lib/docs
load install

setup_file() { install_conda llama 'llama.cpp=*=cpu*'; }

@test "the manual's commands serve a model, and raider gets its answer" {
  /usr/bin/python3 "$REPO/t/interop/tiny_gguf.py" tiny.gguf
  ln -s "$INTEROP_CACHE/llama" "$HOME/llama"
  example man/raider-models.7.md "llama-server -hf" |
    sed '/^micromamba/d; s/-hf [^ ]*/-m tiny.gguf --offline/; s/8080/0/' >serve
  start bash serve >llama.log 2>&1
  disown
  eventually grep 'listening on' llama.log
  example man/raider-models.7.md "Explain main.c" |
    sed "s|http://localhost:8080|$(grep -om1 'http://127.0.0.1:[0-9]*' llama.log)|" >ask

  run -0 --separate-stderr bash ask

  [ "$output" = ok ]
}
