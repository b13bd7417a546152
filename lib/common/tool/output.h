#pragma once

#include <array>
#include <string>
#include <string_view>

#include "common/text/text.h"

namespace raider {

/// The two ends of what a command printed. `tail` is empty unless something was dropped.
struct Output {
  std::string head;
  /// The newlines between the two.
  std::size_t dropped_lines = 0;
  std::string tail;
};

/// Keeps the start and the end of any amount of output, in a fixed size. It holds no pointer, so
/// that it can live in a file that several processes map.
class OutputBuffer {
 public:
  static constexpr std::size_t half = 512 * KiB;

  // Not defaulted: the arrays stay untouched, and cost no memory until they are used.
  OutputBuffer() : size_(0), lines_(0) {}

  void append(std::string_view bytes);
  [[nodiscard]] Output content() const;
  void clear() { size_ = lines_ = 0; }
  /// How many bytes at the start of this object are in use.
  [[nodiscard]] std::size_t footprint() const { return sizeof(*this) - (2 * half) + size_; }

 private:
  std::size_t size_;
  std::size_t lines_;
  std::array<char, half> head_;
  std::array<char, half> ring_;
};

/// How many bytes at the end of `bytes` start a character that they do not finish.
std::size_t unfinished_character(std::string_view bytes);

}  // namespace raider
