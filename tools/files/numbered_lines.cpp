#include "numbered_lines.h"

#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_line_characters = 2000;
/// More than that many characters can take.
constexpr std::size_t max_line_bytes = (4 * max_line_characters) + 8;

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
    const std::string number = std::to_string(number_);
    is_full_ = number_ > first_ && text_.size() + number.size() + shown.size() + 2 > max_size_;
    if (is_full_) {
      end_ = number_;
      return;
    }
    if (number_ > first_) text_ += '\n';
    text_.append(number).append(1, '\t').append(shown);
    if (shown.size() < line_.size()) text_ += "... [truncated]";
    if (shown.size() < line_.size() && !first_cut_) first_cut_ = number_;
    line_.clear();
  }
  ++number_;
}

}  // namespace raider
