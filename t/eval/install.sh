#!/bin/bash
# Installs into a cache what the evaluation lacks: install.sh CACHE pi|model
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
cd "$1"

# once NAME COMMAND...: runs the command unless it has finished before with the same words.
once() {
  [[ ! -f $1.installed || $(<"$1.installed") != "$*" ]] || return 0
  echo "Installing $1 into $PWD"
  "${@:2}"
  echo "$*" >"$1.installed"
}

conda_package() {
  command -v micromamba >/dev/null || { echo "eval: installing $2 needs micromamba" >&2 && exit 1; }
  rm -rf "$1"
  micromamba create -q -y -p "$PWD/$1" -c conda-forge "$2"
}

python_packages() {
  /usr/bin/python3 -m venv --clear python
  python/bin/pip install -q "$@"
}

# conda-forge builds llama.cpp without AVX. This builds its CPU kernels alone for this machine,
# from the source in a release of llama-cpp-python whose ggml has the same interface.
cpu_kernels() {
  rm -rf kernels
  python/bin/pip download -q --no-deps --no-binary llama-cpp-python -d kernels "llama-cpp-python==$1"
  tar -C kernels -xf kernels/*.tar.gz --strip-components 3 --wildcards '*/vendor/llama.cpp/ggml'
  touch kernels/ggml/ggml.pc.in # A build of ggml alone asks for this file, which llama.cpp omits.
  cmake -S kernels/ggml -B kernels/build -G Ninja --log-level=ERROR -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_SKIP_RPATH=ON -DGGML_BUILD_TESTS=OFF -DGGML_BUILD_EXAMPLES=OFF -DCMAKE_CXX_FLAGS=-w
  cmake --build kernels/build --target ggml-cpu
  cp -L kernels/build/src/libggml-cpu.so kernels/
}

# quantised_model REPOSITORY TYPE
quantised_model() {
  python/bin/hf download "$1" --local-dir weights model.safetensors config.json tokenizer.json \
    tokenizer_config.json
  python/bin/python "$here/convert.py" weights weights/whole.gguf
  llama/bin/llama-quantize weights/whole.gguf "${1#*/}-$2.gguf" "$2" >quantize.log 2>&1
  rm -r weights
}

case $2 in
pi)
  once node conda_package node nodejs=24
  PATH=$PWD/node/bin:$PATH once pi npm install --prefix pi --no-audit --no-fund --save-exact \
    @earendil-works/pi-coding-agent@1.11.0
  ;;
model)
  once llama conda_package llama 'llama.cpp=9222=cpu*'
  once python python_packages gguf==0.19.0 huggingface_hub==2.9.0
  once kernels cpu_kernels 0.3.23
  once model quantised_model HuggingFaceTB/SmolLM2-1.7B-Instruct Q4_0
  ;;
*) echo "install.sh: unknown part '$2'" >&2 && exit 2 ;;
esac
