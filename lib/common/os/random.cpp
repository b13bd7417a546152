#include "common/os/random.h"

#include <unistd.h>

#include "common/os/error.h"

namespace raider {

std::string random_hex(std::size_t digits) {
  std::string text(digits, '\0');
  if (::getentropy(text.data(), digits) != 0) throw SysError("cannot get random bytes");
  for (char& c : text) c = "0123456789abcdef"[static_cast<unsigned char>(c) % 16];
  return text;
}

}  // namespace raider
