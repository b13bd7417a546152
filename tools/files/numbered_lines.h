#pragma once

#include <string>
#include <string_view>

namespace raider {

/// Makes a range of lines, each behind its number, out of a text that arrives in pieces. Memory
/// does not grow with the text or with a line.
class NumberedLines {
 public:
  /// `first` counts from 1.
  NumberedLines(std::size_t first, std::size_t count) : first_(first), end_(first + count) {}

  /// Returns whether more text is wanted. Throws once the range is too large for a result.
  bool feed(std::string_view piece);
  /// Call it if the text ended while more was wanted.
  void finish() { end_line(); }

  [[nodiscard]] const std::string& text() const { return text_; }
  /// The number of the last line that was passed.
  [[nodiscard]] std::size_t last() const { return number_ - 1; }

 private:
  void end_line();

  std::size_t first_;
  std::size_t end_;
  std::size_t number_ = 1;
  std::string line_;
  std::string text_;
};

}  // namespace raider
