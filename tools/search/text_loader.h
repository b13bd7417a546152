#pragma once

#include <ctime>
#include <string>
#include <string_view>

#include "common/os/fd.h"
#include "common/text/text.h"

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
    timespec changed{};
  };

  /// Takes an absolute path.
  Loaded load(const std::string& path);

 private:
  Fd open(const std::string& path);

  /// Of the last file. The next is mostly its neighbour, and finding a file costs as much as
  /// reading it.
  std::string directory_path_;
  Fd directory_;
  std::string buffer_ = std::string(64 * KiB, '\0');
};

}  // namespace raider
