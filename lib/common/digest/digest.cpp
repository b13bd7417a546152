#include "common/digest/digest.h"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>
#include <cstdlib>

#include "common/os/fd.h"

// The object file with OpenSSL's base64 names these for its streaming calls, which we never make.
// The real ones would pull in 6 MB of the archive and need zlib, so the linker gets these instead.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __wrap_CRYPTO_zalloc() { std::abort(); }
extern "C" void __wrap_CRYPTO_free() { std::abort(); }
extern "C" void __wrap_OPENSSL_die() { std::abort(); }
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace raider {
namespace {

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

template <std::size_t size, class State>
std::string finish(int (*final)(unsigned char*, State*), State& state) {
  std::array<unsigned char, size> digest{};
  final(digest.data(), &state);
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex;
  for (const unsigned char byte : digest) hex += {digits[byte / 16], digits[byte % 16]};
  return hex;
}

}  // namespace

std::string sha256_hex(std::string_view bytes) {
  SHA256_CTX state;
  SHA256_Init(&state);
  SHA256_Update(&state, bytes.data(), bytes.size());
  return finish<SHA256_DIGEST_LENGTH>(SHA256_Final, state);
}

std::string sha256_hex_of_file(int fd) {
  SHA256_CTX state;
  SHA256_Init(&state);
  std::array<char, 32768> buffer;
  while (const std::size_t size = read_some(fd, buffer)) SHA256_Update(&state, buffer.data(), size);
  return finish<SHA256_DIGEST_LENGTH>(SHA256_Final, state);
}

std::string sha1_hex(std::initializer_list<std::string_view> pieces) {
  SHA_CTX state;
  SHA1_Init(&state);
  for (const std::string_view piece : pieces) SHA1_Update(&state, piece.data(), piece.size());
  return finish<SHA_DIGEST_LENGTH>(SHA1_Final, state);
}

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), bytes_of(bytes),
                  static_cast<int>(bytes.size()));
  return text;
}

std::string from_base64(std::string_view text) {
  // OpenSSL takes only whole groups of four digits.
  std::string digits(text.substr(0, text.find('=')));
  const std::size_t size = digits.size() * 3 / 4;
  digits.resize((digits.size() + 3) / 4 * 4, 'A');
  std::string bytes(digits.size(), '\0');
  const int count = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                    bytes_of(digits), static_cast<int>(digits.size()));
  bytes.resize(count < 0 ? 0 : size);
  return bytes;
}

}  // namespace raider
