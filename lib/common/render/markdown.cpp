#include "common/render/markdown.h"

#include <algorithm>
#include <utility>

#include "common/render/layout.h"
#include "common/render/markdown_inline.h"
#include "common/render/markdown_table.h"
#include "common/text/text.h"

namespace raider {
namespace {

/// Bounds on what is rendered anew for every frame.
constexpr std::size_t longest_preview = 4 * KiB;
constexpr std::size_t longest_table = 200;

std::string_view leading(std::string_view text, std::string_view characters) {
  return text.substr(0, text.find_first_not_of(characters));
}

std::string rule(std::string_view label, const Terminal& terminal) {
  const std::size_t width = std::min<std::size_t>(terminal.room(), 40);
  const std::string name = fit_line(label, width / 2);
  const std::string start = name.empty() ? "" : "── " + name + ' ';
  return terminal.paint(Tone::dim, start + repeated("─", width - columns_of(start))) + '\n';
}

std::string_view opening_fence(std::string_view text) {
  const std::string_view fence = leading(text, text.starts_with('~') ? "~" : "`");
  return fence.size() >= 3 && !contains(text.substr(fence.size()), "`") ? fence : "";
}

/// With its space: "- ", "12. ".
std::string_view list_marker(std::string_view text) {
  const std::size_t digits = leading(text, "0123456789").size();
  const bool is_marker = text.size() > digits + 1 && text[digits + 1] == ' ' && digits < 10 &&
                         contains(digits > 0 ? ".)" : "-*+", text.substr(digits, 1));
  return is_marker ? text.substr(0, digits + 2) : "";
}

std::string prose(std::string_view line, const Terminal& terminal) {
  std::string_view text = trim(line);
  if (text.size() >= 3 && (leading(text, "-") == text || leading(text, "*") == text))
    return rule("", terminal);
  const std::size_t level = leading(text, "#").size();
  if (level > 0 && level <= 6 && text.substr(level).starts_with(' ')) {
    if (terminal.has_color) text = trim(text.substr(level));
    return wrapped(paint_markdown(text, terminal, Tone::bold), terminal.room());
  }

  const std::size_t indent = replace_all(leading(line, " \t"), "\t", "    ").size();
  Wrap wrap{.first = std::string(std::min(indent, terminal.room() / 2), ' ')};
  if (text.starts_with("> ") || text == ">") {
    wrap.first += terminal.paint(Tone::dim, "│ ");
    text = trim(text.substr(1));
  }
  const std::string_view marker = list_marker(text);
  wrap.rest = wrap.first + std::string(marker.size(), ' ');
  wrap.first += terminal.paint(Tone::cyan, marker.size() == 2 ? "• " : marker);
  return wrapped(paint_markdown(text.substr(marker.size()), terminal), terminal.room(), wrap);
}

}  // namespace

Tone diff_tone(std::string_view line) {
  if (line.starts_with('+')) return Tone::green;
  if (line.starts_with('-')) return Tone::red;
  return line.starts_with("@@") ? Tone::dim : Tone::plain;
}

std::string Markdown::add(std::string_view bytes, const Terminal& terminal) {
  std::string rows;
  for (std::size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos;) {
    line_ += bytes.substr(0, end);
    rows += take_line(plain_text(std::exchange(line_, {})), terminal);
    bytes.remove_prefix(end + 1);
  }
  line_ += bytes;
  return rows;
}

std::string Markdown::unfinished(const Terminal& terminal) const {
  Markdown preview;
  preview.blocks_ = blocks_;
  preview.line_ = last_characters(line_, longest_preview);
  return preview.finish(terminal);
}

std::string Markdown::finish(const Terminal& terminal) {
  std::string rows = line_.empty() ? "" : add("\n", terminal);
  rows += end_table(terminal);
  blocks_ = {};
  return rows;
}

std::string Markdown::take_line(std::string_view line, const Terminal& terminal) {
  if (!blocks_.fence.empty()) return take_code(line, terminal);
  const std::string_view text = trim(line);
  const bool is_in_table = text.starts_with('|');
  std::string rows = is_in_table && blocks_.table.size() < longest_table ? "" : end_table(terminal);
  if (text.empty()) {
    blocks_.owes_blank_line = blocks_.has_begun;
    return rows;
  }
  blocks_.has_begun = true;
  if (std::exchange(blocks_.owes_blank_line, false)) rows += '\n';
  if (is_in_table) {
    blocks_.table.emplace_back(text);
    return rows;
  }
  blocks_.fence = opening_fence(text);
  if (blocks_.fence.empty()) return rows + prose(line, terminal);
  const std::string_view language = trim(text.substr(blocks_.fence.size()));
  blocks_.is_diff = language == "diff";
  return rows + rule(language, terminal);
}

/// Code is neither indented nor wrapped, so that it can be copied.
std::string Markdown::take_code(std::string_view line, const Terminal& terminal) {
  const std::string_view text = trim(line);
  if (!text.starts_with(blocks_.fence) || leading(text, blocks_.fence) != text)
    return terminal.paint(blocks_.is_diff ? diff_tone(line) : Tone::cyan, line) + '\n';
  blocks_.fence.clear();
  return rule("", terminal);
}

std::string Markdown::end_table(const Terminal& terminal) {
  const std::vector<std::string> lines = std::exchange(blocks_.table, {});
  std::string rows = lay_out_table(lines, terminal);
  if (rows.empty())
    for (const std::string& line : lines) rows += prose(line, terminal);
  return rows;
}

}  // namespace raider
