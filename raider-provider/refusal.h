#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "common/os/error.h"

namespace raider {

/// What the rules do not allow: a document says `refused`, where any other Error is `failed`.
class Refusal : public Error {
 public:
  using Error::Error;
};

/// Somebody else's text for a message: in quotes, cut short, and in printable ASCII.
inline std::string quote(std::string_view text) {
  constexpr std::size_t limit = 64;
  std::string result = "'";
  for (const unsigned char byte : text.substr(0, limit))
    result += byte >= ' ' && byte < 0x7f ? std::string(1, byte) : fmt::format("\\x{:02x}", byte);
  return result + (text.size() > limit ? "...'" : "'");
}

}  // namespace raider
