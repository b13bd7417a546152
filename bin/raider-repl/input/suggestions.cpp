#include "input/suggestions.h"

#include <utility>

namespace raider {

void Suggestions::follow(std::string_view before_cursor) {
  constexpr std::size_t longest_word = 4096;
  std::string_view word = before_cursor.substr(before_cursor.find_last_of(" \n") + 1);
  const bool is_command = word.starts_with('/') && word.size() == before_cursor.size();
  if ((!is_command && !word.starts_with('@')) || word.size() > longest_word) word = {};
  if (word == word_) return;
  word_ = word;
  has_moved_ = accepts_when_found_ = false;
  if (word_.empty())
    close();
  else if (!is_searching_)
    search();
}

void Suggestions::search() {
  is_searching_ = true;
  completer_(word_, [this, word = word_](std::vector<Choice> found) {
    is_searching_ = false;
    if (word_.empty()) return;
    if (word != word_) return search();
    choices_ = std::move(found);
    selected_ = 0;
    if (std::exchange(accepts_when_found_, false)) accept();
  });
}

void Suggestions::move(int steps) {
  selected_ = moved_selection(selected_, steps, choices_.size());
  has_moved_ = true;
}

void Suggestions::accept() {
  accepts_when_found_ = is_searching_;
  if (is_searching_ || !is_open()) return;
  const std::string text = choices_[selected_].value;
  close();
  replace_(text.ends_with('/') ? text : text + ' ', word_.size());
}

Frame Suggestions::view(const Terminal& terminal) const {
  return is_open() ? view_choices(choices_, selected_, terminal) : Frame{};
}

}  // namespace raider
