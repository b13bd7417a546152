#include "numbered_lines.h"

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_line_characters = 2000;
/// More than that many characters can take.
constexpr std::size_t max_line_bytes = (4 * max_line_characters) + 8;
/// 25,000 tokens of 4 bytes.
constexpr std::size_t max_text_bytes = 100'000;

}  // namespace

bool NumberedLines::feed(std::string_view piece) {
  while (number_ < end_) {
    const std::size_t end = piece.find('\n');
    if (number_ >= first_) line_ += piece.substr(0, std::min(end, max_line_bytes - line_.size()));
    if (end == std::string_view::npos) return true;
    end_line();
    piece.remove_prefix(end + 1);
  }
  return false;
}

void NumberedLines::end_line() {
  if (number_ >= first_) {
    if (line_.ends_with('\r')) line_.pop_back();
    line_ = to_utf8(std::move(line_));
    const std::string_view shown = first_characters(line_, max_line_characters);
    if (number_ > first_) text_ += '\n';
    text_.append(std::to_string(number_)).append(1, '\t').append(shown);
    if (shown.size() < line_.size()) text_ += "... [truncated]";
    line_.clear();
    if (text_.size() > max_text_bytes)
      throw Error("these lines are more than 25000 tokens\nhint: offset={} with limit={} fits",
                  first_, number_ - first_);
  }
  ++number_;
}

}  // namespace raider
