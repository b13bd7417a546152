#pragma once

#include <string>
#include <utility>

namespace raider {

/// Takes a leading <think> block out of a text that arrives in pieces. A tag anywhere else is
/// the model's own word, and stays.
class ThinkFilter {
 public:
  explicit ThinkFilter(bool is_on) : state_(is_on ? State::opening : State::passing) {}

  /// What of the text so far is now known to be no thinking.
  std::string feed(const std::string& piece);
  /// What was held back. A block that the token limit cut is dropped; any other open one is text.
  std::string finish(bool was_cut);
  /// The thinking that has come since the last call.
  std::string take_thoughts() { return std::exchange(thoughts_, {}); }

 private:
  enum class State { opening, thinking, closed, passing };

  State state_;
  std::string held_;
  std::string thoughts_;
  /// How much of `held_` has gone to `thoughts_`.
  std::size_t told_ = 0;
};

}  // namespace raider
