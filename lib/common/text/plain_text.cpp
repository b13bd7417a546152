// The one filter between untrusted text and a terminal.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "common/text/terminal_text.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr char escape = '\x1b';

bool between(char byte, int low, int high) {
  const int value = static_cast<unsigned char>(byte);
  return value >= low && value <= high;
}

/// The length of the escape sequence at the start of `text`, after ECMA-48.
std::size_t escape_length(std::string_view text) {
  if (text.size() < 2) return 1;
  if (contains("]PX^_", text.substr(1, 1))) {
    // A string that never ends must not swallow the lines after it.
    const std::size_t end = text.find_first_of("\a\x1b\n", 2);
    if (end == std::string_view::npos || text[end] == '\n') return 2;
    return text[end] == '\a' ? end + 1 : end;
  }
  const bool has_parameters = text[1] == '[';
  std::size_t end = has_parameters ? 2 : 1;
  while (end < text.size() && between(text[end], 0x20, has_parameters ? 0x3F : 0x2F)) ++end;
  return end < text.size() && between(text[end], 0x30, 0x7E) ? end + 1 : end;
}

/// How many bytes at the start of `text` have to go.
std::size_t control_length(std::string_view text) {
  const char first = text.front();
  if (first == escape) return escape_length(text);
  if ((between(first, 0, 0x1F) && first != '\n' && first != '\t') || first == '\x7f') return 1;
  if (first == '\xC2') return between(text[1], 0x80, 0x9F) ? 2 : 0;
  if (first != '\xE2') return 0;
  const bool overrides_direction = (text[1] == '\x80' && between(text[2], 0xAA, 0xAE)) ||
                                   (text[1] == '\x81' && between(text[2], 0xA6, 0xA9));
  return overrides_direction ? 3 : 0;
}

}  // namespace

std::string plain_text(std::string_view bytes) {
  std::string text = to_utf8(std::string(bytes));
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size();) {
    const bool is_printable = between(text[at], 0x20, 0x7E);
    const std::size_t drop = is_printable ? 0 : control_length(std::string_view(text).substr(at));
    if (drop == 0) text[kept++] = text[at];
    at += std::max<std::size_t>(drop, 1);
  }
  text.resize(kept);
  return text;
}

std::string escaped_on_terminal(int fd, std::string bytes) {
  if (::isatty(fd) == 0) return bytes;
  const std::string text = to_utf8(std::move(bytes));
  std::string shown;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length =
        text[at] == escape ? 1 : control_length(std::string_view(text).substr(at));
    if (length == 0) {
      shown += text[at++];
      continue;
    }
    unsigned code = static_cast<unsigned char>(text[at]) & (length == 1 ? 0x7fU : 0x0fU);
    for (std::size_t i = 1; i < length; ++i)
      code = (code << 6U) | (static_cast<unsigned char>(text[at + i]) & 0x3fU);
    shown += fmt::format("\\u{:04x}", code);
    at += length;
  }
  return shown;
}

std::string one_line(std::string_view bytes, std::size_t count) {
  // Enough to fill the line, without filtering megabytes that will not be shown.
  const std::string_view start = first_characters(trim(bytes), (16 * count) + KiB);
  std::string text = plain_text(start);
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  std::string line = join(split(text, ' '), " ");
  if (count_characters(line) <= count && start.size() == trim(bytes).size()) return line;
  return std::string(first_characters(line, count - std::min<std::size_t>(count, 3))) + "...";
}

}  // namespace raider
