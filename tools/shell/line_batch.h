#pragma once

#include <string>
#include <string_view>

namespace raider {

/// Gathers the lines of a stream for one notification, in bounded memory.
class LineBatch {
 public:
  void append(std::string_view bytes);
  /// At the end of the stream: a last line needs no newline.
  void end_line();

  [[nodiscard]] bool empty() const { return text_.empty(); }
  /// Plain text of the whole lines so far, without the blank ones.
  std::string take();

 private:
  std::string line_;
  std::string text_;
  std::size_t characters_ = 0;
  std::size_t dropped_lines_ = 0;
};

}  // namespace raider
