# The archive and its low-level calls add a few KiB to a program. The shared library, or the EVP
# digests with their providers, would add milliseconds to each start.
find_library(LIBCRYPTO NAMES libcrypto.a crypto REQUIRED)
raider_library(digest)
target_compile_options(digest PRIVATE -Wno-deprecated-declarations)
# Hidden, so that libcurl keeps calling the shared OpenSSL.
target_link_libraries(digest PRIVATE ${LIBCRYPTO} -Wl,--exclude-libs,libcrypto.a
  -Wl,--wrap=CRYPTO_zalloc,--wrap=CRYPTO_free,--wrap=OPENSSL_die)
