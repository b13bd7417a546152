#include "common/digest/sha256.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>

#include <array>

#include "common/os/fd.h"

namespace raider {
namespace {

class Sha256 {
 public:
  Sha256() { sha256_init(&state_); }

  void add(std::string_view bytes) {
    sha256_update(&state_, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  }

  std::string hex() {
    std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
    sha256_digest(&state_, digest.size(), digest.data());
    std::string text(2 * digest.size(), '0');
    base16_encode_update(text.data(), digest.size(), digest.data());
    return text;
  }

 private:
  sha256_ctx state_{};
};

}  // namespace

std::string sha256_hex(std::string_view bytes) {
  Sha256 hash;
  hash.add(bytes);
  return hash.hex();
}

std::string sha256_hex_of_file(int fd) {
  Sha256 hash;
  std::array<char, 32768> buffer;
  while (const std::size_t size = read_some(fd, buffer)) hash.add({buffer.data(), size});
  return hash.hex();
}

}  // namespace raider
