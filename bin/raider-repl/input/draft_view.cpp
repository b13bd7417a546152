#include "input/draft_view.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/render/layout.h"
#include "common/text/text.h"

namespace raider {
namespace {

std::string shown_for(std::string_view glyph) {
  if (glyph == "\t") return "    ";
  return plain_text(glyph) == glyph ? std::string(glyph) : "\uFFFD";
}

Frame lay_out(const std::string& prompt, std::string_view text, std::size_t point,
              std::size_t room) {
  const std::string indent = "  ";
  Frame frame{.rows = {prompt}};
  std::size_t used = columns_of(prompt);
  for (std::size_t at = 0; at <= text.size();) {
    const bool ends_line = at == text.size() || text[at] == '\n';
    const std::string_view rest = text.substr(at);
    const std::size_t size = ends_line || rest[0] == '\x1b' ? 1 : first_glyph(rest).size();
    const std::string shown = ends_line ? "" : shown_for(rest.substr(0, size));
    if (used + columns_of(shown) > room && used > indent.size()) {
      frame.rows.push_back(indent);
      used = indent.size();
    }
    if (at <= point) frame.cursor = {frame.rows.size() - 1, frame.rows.back()};
    frame.rows.back() += shown;
    used += columns_of(shown);
    if (ends_line && at < text.size()) {
      frame.rows.push_back(indent);
      used = indent.size();
    }
    at += size;
  }
  return frame;
}

}  // namespace

Frame view_draft(const std::string& prompt, std::string_view text, std::size_t point,
                 const Terminal& terminal) {
  // Only what could be on the screen is laid out, so a huge paste is as quick to edit as a word.
  constexpr std::size_t step = 16 * KiB;
  const std::size_t start = point < 2 * step ? 0 : (point / step - 1) * step;
  Frame frame = lay_out(prompt, text.substr(start, 3 * step), point - start, terminal.room());
  const std::size_t height = std::max<std::size_t>(terminal.rows / 2, 1);
  if (frame.rows.size() <= height) return frame;
  frame.crop(height);
  const auto lines = std::ranges::count(text, '\n') + 1;
  const std::string size =
      fmt::format("{} line{}, {}", lines, lines == 1 ? "" : "s", size_text(text.size()));
  frame.add(paragraph(size, terminal, Tone::dim, {"  ", "  "}), terminal);
  return frame;
}

}  // namespace raider
