#include "command_output.h"

#include <fmt/core.h>

#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t kept_at_each_end = 10000;
constexpr std::size_t longest_line = MiB;

}  // namespace

std::string CommandOutput::add(std::string_view bytes) {
  line_ += bytes;
  if (contains(bytes, "\n")) return take(line_.rfind('\n') + 1);
  return line_.size() > longest_line ? take(line_.size() - last_characters(line_, 1).size()) + '\n'
                                     : "";
}

std::string CommandOutput::unfinished() const {
  const std::string_view end = trim(last_characters(line_, 1000));
  return plain_text(end.substr(end.rfind('\r') + 1));
}

std::string CommandOutput::finish() { return line_.empty() ? "" : take(line_.size()) + '\n'; }

std::string CommandOutput::kept() const {
  if (characters_ <= 2 * kept_at_each_end) return head_;
  return fmt::format("{}\n... [{} characters truncated] ...\n{}",
                     first_characters(head_, kept_at_each_end),
                     characters_ - (2 * kept_at_each_end), tail_);
}

std::string CommandOutput::take(std::size_t size) {
  std::string text = plain_text(std::string_view(line_).substr(0, size));
  line_.erase(0, size);
  if (characters_ < 2 * kept_at_each_end) head_ += text;
  characters_ += count_characters(text);
  tail_ = std::string(last_characters(tail_ + text, kept_at_each_end));
  return text;
}

}  // namespace raider
