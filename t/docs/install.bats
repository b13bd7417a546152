# What `make install` gives.
load ../lib/common

install_here() {
  DESTDIR=$TMP/stage cmake --install "$BUILD" --prefix /opt/raider >/dev/null
  PREFIX=$TMP/stage/opt/raider
}

@test "an installed raider runs away from the checkout" {
  install_here
  ln -s "$PREFIX/bin/raider" "$TMP/link"

  PATH=/usr/bin:/bin run -0 "$PREFIX/share/raider/examples/demo/run" "$TMP/link"

  [ "${lines[-1]}" = PASS ]
}

@test "an install has every man page, and the completions where each shell looks" {
  install_here

  for page in "$REPO"/man/*.md; do
    page=$(basename "$page" .md)
    man -M "$PREFIX/share/man" -w "${page##*.}" "${page%.*}"
  done
  [ -s "$PREFIX/share/bash-completion/completions/raider" ]
  [ -s "$PREFIX/share/zsh/site-functions/_raider" ]
  [ -s "$PREFIX/share/fish/vendor_completions.d/raider.fish" ]
}

@test "every program is position independent, with read-only relocations and a stack that cannot run" {
  for program in "$BUILD"/bin/* "$BUILD"/libexec/raider/raider-*; do
    run -0 readelf -W --program-headers --dynamic "$program"

    [[ $output =~ Flags:\ NOW\ PIE ]]
    has "$output" GNU_RELRO
    [[ $(grep GNU_STACK <<<"$output") == *" RW "* ]]
  done
}

@test "a release build checks its stack and the C library's buffers" {
  grep -q '^CMAKE_BUILD_TYPE:STRING=Release' "$BUILD/CMakeCache.txt" || skip "not a release build"
  if is_sanitized; then skip "the sanitizers do that"; fi

  check '.[0] | all(.command | contains("-D_FORTIFY_SOURCE=2") and contains("-fstack-protector-strong"))' \
    "$BUILD/compile_commands.json"
  run -0 nm --dynamic "$BUILD/bin/raider"
  has "$output" __stack_chk_fail
  [[ $output =~ __[a-z]+_chk@ ]]
}
