#pragma once

#include <string>

namespace raider {

/// The end of what a program wrote to its stderr, in bounded memory.
class LogTail {
 public:
  explicit LogTail(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  /// Reads once from `fd`, and returns false at the end of input.
  bool fill(int fd);

  /// These give plain text.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string last_lines(std::size_t count) const;

 private:
  std::size_t max_bytes_;
  std::string bytes_;
};

}  // namespace raider
