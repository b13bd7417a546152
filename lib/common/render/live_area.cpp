#include "common/render/live_area.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/render/layout.h"
#include "common/text/text.h"

namespace raider {
namespace {

std::string up(std::size_t rows) { return rows == 0 ? "" : fmt::format("\x1b[{}A", rows); }

/// A window that became narrower has folded what we drew.
std::size_t folds_in(std::string_view row, const Terminal& terminal) {
  return (std::max<std::size_t>(columns_of(row), 1) - 1) / terminal.columns;
}

}  // namespace

void Frame::add(std::string_view lines, const Terminal& terminal) {
  for (const std::string_view line : lines_of(lines)) {
    const std::string broken = wrapped(line, terminal.room(), {.at_spaces = false});
    for (const std::string_view row : lines_of(broken)) rows.emplace_back(row);
  }
}

void Frame::add(const Frame& below) {
  if (below.cursor) cursor = {rows.size() + below.cursor->row, below.cursor->left};
  rows.insert(rows.end(), below.rows.begin(), below.rows.end());
}

void Frame::crop(std::size_t height) {
  if (rows.size() <= height) return;
  std::size_t first = rows.size() - height;
  if (cursor) {
    first = std::min(first, cursor->row);
    cursor->row -= first;
  }
  rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(first));
  rows.resize(height);
}

std::string LiveArea::erase(const Terminal& terminal) {
  const Frame frame = std::exchange(shown_, {});
  if (frame.rows.empty()) return "";
  const auto cursor =
      frame.cursor.value_or(Frame::Cursor{frame.rows.size() - 1, frame.rows.back()});
  std::size_t above = cursor.row + folds_in(cursor.left, terminal);
  for (std::size_t row = 0; row < cursor.row; ++row) above += folds_in(frame.rows[row], terminal);
  // From the second column: tmux takes an erase from the top left corner for a page to keep.
  return up(above) + "\r\x1b[C\x1b[J\r\x1b[K";
}

std::string LiveArea::draw(Frame frame, const Terminal& terminal) {
  if (!terminal.can_redraw) return "";
  // The cursor cannot return to a row that has scrolled off.
  frame.crop(std::max<std::size_t>(terminal.rows - 1, 1));
  if (frame == shown_) return "";
  std::string bytes = erase(terminal) + join(frame.rows, "\n");
  if (frame.cursor)
    bytes += up(frame.rows.size() - 1 - frame.cursor->row) + '\r' + frame.cursor->left;
  shown_ = std::move(frame);
  return bytes;
}

}  // namespace raider
