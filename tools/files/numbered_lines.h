#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace raider {

/// Makes a range of lines, each behind its number, out of a text that arrives in pieces. Memory
/// does not grow with the text or with a line.
class NumberedLines {
 public:
  /// `first` counts from 1. The range ends early at a line that would take the text past
  /// `max_size`.
  NumberedLines(std::size_t first, std::size_t count, std::size_t max_size)
      : first_(first), end_(first + count), max_size_(max_size) {}

  /// Returns whether more text is wanted.
  bool feed(std::string_view piece);
  /// Call it if the text ended while more was wanted.
  void finish() { end_line(); }

  [[nodiscard]] const std::string& text() const { return text_; }
  /// The number of the last line that was passed.
  [[nodiscard]] std::size_t last() const { return number_ - 1; }
  /// Whether the range ended early.
  [[nodiscard]] bool is_full() const { return is_full_; }
  /// The number of the first line that was too long to be shown whole.
  [[nodiscard]] std::optional<std::size_t> first_cut() const { return first_cut_; }

 private:
  void end_line();

  std::size_t first_;
  std::size_t end_;
  std::size_t max_size_;
  bool is_full_ = false;
  std::optional<std::size_t> first_cut_;
  std::size_t number_ = 1;
  std::string line_;
  std::string text_;
};

}  // namespace raider
