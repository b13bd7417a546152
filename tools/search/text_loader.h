#pragma once

#include <string>
#include <string_view>

#include "common/text.h"

namespace raider {

/// Reads one file after another into the same memory.
class TextLoader {
 public:
  static constexpr std::size_t max_size = 10 * MiB;

  enum class Problem { none, binary, too_large, unreadable };
  struct Loaded {
    /// Without a BOM and with LF for CRLF. Valid until the next `load`.
    std::string_view text;
    Problem problem = Problem::none;
  };

  Loaded load(const std::string& path);

 private:
  std::string buffer_ = std::string(64 * KiB, '\0');
};

}  // namespace raider
