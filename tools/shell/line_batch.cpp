#include "line_batch.h"

#include <fmt/core.h>

#include <utility>

#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_line_characters = 2000;
constexpr std::size_t max_line_bytes = 8 * max_line_characters;
constexpr std::size_t max_batch_characters = 8000;

}  // namespace

void LineBatch::append(std::string_view bytes) {
  while (true) {
    const std::size_t end = bytes.find('\n');
    line_ += bytes.substr(0, std::min(end, max_line_bytes - line_.size()));
    if (end == std::string_view::npos) return;
    end_line();
    bytes.remove_prefix(end + 1);
  }
}

void LineBatch::end_line() {
  const std::string whole = plain_text(std::exchange(line_, {}));
  if (trim(whole).empty()) return;
  const std::string_view line = first_characters(whole, max_line_characters);
  characters_ += count_characters(line) + 1;
  if (characters_ > max_batch_characters)
    ++dropped_lines_;
  else
    text_ += fmt::format("{}{}{}", empty() ? "" : "\n", line, line == whole ? "" : " [line cut]");
}

std::string LineBatch::take() {
  if (dropped_lines_ > 0) text_ += fmt::format("\n[{} more lines]", dropped_lines_);
  characters_ = dropped_lines_ = 0;
  return std::exchange(text_, {});
}

}  // namespace raider
