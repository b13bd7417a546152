#include "common/render/layout.h"

#include <algorithm>

#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::string_view no_color = "\x1b[0m";

/// How many bytes of `text` make its first row: at least one glyph.
std::size_t row_size(std::string_view text, std::size_t columns, bool at_spaces) {
  std::size_t size = 0;
  std::size_t last_space = 0;
  for (std::size_t used = 0; size < text.size();) {
    const std::string_view glyph = first_glyph(text.substr(size));
    if (at_spaces && glyph == " " && used > 0) last_space = size;
    const std::size_t width = columns_of(glyph);
    if (used > 0 && used + width > columns && width > 0) return last_space > 0 ? last_space : size;
    used += width;
    size += glyph.size();
  }
  return size;
}

/// The colour code that is in force after `row`.
std::string_view color_after(std::string_view row, std::string_view before) {
  const std::size_t last = row.rfind('\x1b');
  if (last == std::string_view::npos) return before;
  const std::string_view code = first_glyph(row.substr(last));
  return code == no_color ? "" : code;
}

}  // namespace

std::string fit_line(std::string_view bytes, std::size_t columns) {
  constexpr std::string_view dots = "...";
  if (columns <= dots.size()) return "";
  std::string line = one_line(bytes, 4 * columns);
  if (columns_of(line) <= columns) return line;
  line.resize(row_size(line, columns - dots.size(), false));
  if (columns_of(line) + dots.size() > columns) line.clear();
  return line.append(dots);
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

std::string wrapped(std::string_view line, std::size_t columns, const Wrap& wrap) {
  const std::string spaced = replace_all(line, "\t", "    ");
  std::string_view text = spaced;
  std::string_view color;
  std::string rows;
  do {
    const std::string& prefix = rows.empty() ? wrap.first : wrap.rest;
    const std::size_t room = columns - std::min(columns, columns_of(prefix));
    const std::string_view row = text.substr(0, row_size(text, room, wrap.at_spaces));
    rows.append(prefix).append(color).append(row);
    color = color_after(row, color);
    rows.append(color.empty() ? "" : no_color).append("\n");
    text.remove_prefix(row.size());
    while (wrap.at_spaces && text.starts_with(' ')) text.remove_prefix(1);
  } while (!text.empty());
  return rows;
}

std::string paragraph(std::string_view bytes, const Terminal& terminal, Tone tone,
                      const Wrap& wrap) {
  const std::string text = plain_text(bytes);
  const std::size_t columns = terminal.can_redraw ? terminal.room() : SIZE_MAX;
  const Wrap later{wrap.rest, wrap.rest, wrap.at_spaces};
  std::string rows;
  for (const std::string_view line : lines_of(text))
    rows += wrapped(terminal.paint(tone, line), columns, rows.empty() ? wrap : later);
  return rows;
}

}  // namespace raider
