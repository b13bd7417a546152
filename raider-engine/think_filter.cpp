#include "think_filter.h"

#include <algorithm>
#include <utility>

namespace raider {
namespace {

constexpr std::string_view opening_tag = "<think>";
constexpr std::string_view closing_tag = "</think>";
constexpr const char* blanks = " \t\r\n";
/// More white space than this opens no block.
constexpr std::size_t longest_opening = 64;

}  // namespace

std::string ThinkFilter::feed(const std::string& piece) {
  if (state_ == State::passing) return piece;
  const std::size_t searched = held_.size() - std::min(held_.size(), closing_tag.size());
  held_ += piece;
  if (state_ == State::opening) {
    const auto start =
        std::string_view(held_).substr(std::min(held_.find_first_not_of(blanks), held_.size()));
    told_ = held_.size() - start.size() + opening_tag.size();
    if (start.starts_with(opening_tag))
      state_ = State::thinking;
    else if (!opening_tag.starts_with(start) || held_.size() > longest_opening)
      state_ = State::passing;
  }
  if (state_ == State::thinking) {
    const std::size_t end = held_.find(closing_tag, searched);
    // A "<" near the end may start the closing tag.
    const std::size_t tail = held_.size() - std::min(held_.size(), closing_tag.size());
    const std::size_t known = end != std::string::npos
                                  ? end
                                  : std::min(held_.find('<', std::max(tail, told_)), held_.size());
    thoughts_ += held_.substr(told_, known - told_);
    told_ = known;
    if (end == std::string::npos) return "";
    held_.erase(0, end + closing_tag.size());
    state_ = State::closed;
  }
  if (state_ == State::closed && !held_.erase(0, held_.find_first_not_of(blanks)).empty())
    state_ = State::passing;
  return state_ == State::passing ? std::exchange(held_, {}) : "";
}

std::string ThinkFilter::finish(bool was_cut) {
  return state_ == State::thinking && was_cut ? "" : std::move(held_);
}

}  // namespace raider
