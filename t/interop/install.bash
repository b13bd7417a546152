# Other people's software for the tests in this folder, installed once into a cache. Call these in
# setup_file: common_setup hides the settings that npm and micromamba need.

INTEROP_CACHE=${RAIDER_INTEROP_CACHE:?run these tests with t/interop/run}

# install_npm NAME PACKAGE...: into $INTEROP_CACHE/NAME/node_modules
install_npm() { install_once "$1" npm install --no-audit --no-fund --prefix "$INTEROP_CACHE/$1" "${@:2}"; }

# install_conda NAME PACKAGE...: from conda-forge; the programs are in $INTEROP_CACHE/NAME/bin
install_conda() { install_once "$1" micromamba create -y -p "$INTEROP_CACHE/$1" -c conda-forge "${@:2}"; }

# install_once NAME COMMAND...: again only if the command has changed
install_once() {
  local stamp=$INTEROP_CACHE/$1.installed
  [[ ! -f $stamp || $(<"$stamp") != "$*" ]] || return 0
  command -v "$2" >/dev/null || { echo "these tests need $2" >&2 && return 1; }
  rm -rf "${INTEROP_CACHE:?}/$1"
  "${@:2}" </dev/null >&2 || return
  echo "$*" >"$stamp"
}
