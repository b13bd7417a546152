#include "input/input.h"

namespace raider {

std::string Input::take_line() {
  std::string line = std::move(lines_.front());
  lines_.pop_front();
  return line;
}

void Input::begin_answer(Answer kind) {
  on_answer_begin(kind);
  set_aside_.swap(lines_);
}

void Input::end_answer() {
  lines_.insert(lines_.begin(), set_aside_.begin(), set_aside_.end());
  set_aside_.clear();
  on_answer_end();
}

}  // namespace raider
