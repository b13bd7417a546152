#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>

#include "common/text/text.h"

namespace raider {

/// The two ends of what a command printed. `tail` is empty unless something was dropped.
struct Output {
  std::string head;
  std::size_t dropped_characters = 0;
  std::string tail;

  /// For the model: plain text of the lines that `keeps` accepts, cut in the middle if long.
  [[nodiscard]] std::string text(const std::function<bool(std::string_view)>& keeps = {}) const;
};

/// Keeps the start and the end of any amount of output, in a fixed size. It holds no pointer, so
/// that it can live in a file that several processes map.
class OutputBuffer {
 public:
  static constexpr std::size_t half = 512 * KiB;

  // Not defaulted: the arrays stay untouched, and cost no memory until they are used.
  OutputBuffer() : size_(0), characters_(0) {}

  void append(std::string_view bytes);
  /// Empties the buffer.
  Output take();

 private:
  std::size_t size_;
  std::size_t characters_;
  std::array<char, half> head_;
  std::array<char, half> ring_;
};

/// How many bytes at the end of `bytes` start a character that they do not finish.
std::size_t unfinished_character(std::string_view bytes);

}  // namespace raider
