#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/render/terminal.h"

namespace raider {

/// What a LiveArea shows. Rows have no newline and fit the window.
struct Frame {
  struct Cursor {
    std::size_t row = 0;
    /// What stands left of it. Printing this again puts the cursor in its place, however wide
    /// the terminal thinks an emoji is.
    std::string left;

    bool operator==(const Cursor&) const = default;
  };

  std::vector<std::string> rows;
  /// If this is not set, the cursor stays at the end.
  std::optional<Cursor> cursor;

  /// Adds lines of safe, perhaps painted text, broken where they are too long.
  void add(std::string_view lines, const Terminal& terminal);
  void add(const Frame& below);
  /// Keeps the last rows, or those from the cursor on.
  void crop(std::size_t height);
  bool operator==(const Frame&) const = default;
};

/// The rows at the end of a scrolling screen that are drawn again and again: the line that is
/// still arriving, the spinner, the input. `erase` and `draw` return what to write.
class LiveArea {
 public:
  [[nodiscard]] bool is_empty() const { return shown_.rows.empty(); }
  /// Leaves the cursor where the area began.
  [[nodiscard]] std::string erase(const Terminal& terminal);
  /// In the place of the last frame. Of one taller than the window, the end is shown.
  [[nodiscard]] std::string draw(Frame frame, const Terminal& terminal);

 private:
  Frame shown_;
};

}  // namespace raider
