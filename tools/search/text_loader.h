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
  static constexpr std::size_t max_named_size = 256 * MiB;

  /// A file that the call names may be larger, and binary.
  explicit TextLoader(bool is_named) : is_named_(is_named) {}

  enum class Problem { none, binary, too_large, unreadable, not_utf8 };
  struct Loaded {
    /// UTF-8 without a BOM and with LF for CRLF, valid until the next `load`. A file that is
    /// `not_utf8` has its text too, with U+FFFD for the other bytes.
    std::string_view text;
    Problem problem = Problem::none;
    timespec changed{};
  };

  /// Takes an absolute path.
  Loaded load(const std::string& path);

 private:
  Fd open(const std::string& path);
  Loaded as_text(std::string_view bytes);

  bool is_named_;
  /// The text of the last file, if that differs from its bytes.
  std::string converted_;
  /// Of the last file. The next is mostly its neighbour, and finding a file costs as much as
  /// reading it.
  std::string directory_path_;
  Fd directory_;
  std::string buffer_ = std::string(64 * KiB, '\0');
};

}  // namespace raider
