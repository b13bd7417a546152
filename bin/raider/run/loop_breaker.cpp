#include "run/loop_breaker.h"

#include "common/os/error.h"

namespace raider {
namespace {

constexpr int max_repeats = 10;
constexpr int max_empty_turns = 4;

}  // namespace

void LoopBreaker::note(const ToolCall& call, const ToolResult& result) {
  const std::hash<std::string> hash;
  for (const std::size_t part :
       {hash(call.name), hash(call.arguments.dump()), hash(result.content)})
    round_ = (round_ * 31) + part;
  is_waiting_ = is_waiting_ || result.is_waiting;
}

std::optional<std::string> LoopBreaker::end_round(const Turn& turn) {
  const bool is_same = round_ == previous_round_ && !turn.answer;
  previous_round_ = std::exchange(round_, 0);
  repeats_ = is_same && !is_waiting_ ? repeats_ + 1 : 1;
  is_waiting_ = false;
  empty_turns_ = turn.calls.empty() && !turn.answer && !turn.is_cut ? empty_turns_ + 1 : 0;

  if (empty_turns_ == max_empty_turns)
    throw Outcome::failed("loop",
                          fmt::format("the model gave {} empty replies in a row", empty_turns_));
  if (repeats_ == max_repeats && turn.calls.empty())
    throw Outcome::failed("loop", fmt::format("the token limit cut {} replies in a row\n"
                                              "hint: raise it with -o response_size=N",
                                              repeats_));
  if (repeats_ == max_repeats)
    throw Outcome::failed("loop", fmt::format("the model called {} with the same arguments and the "
                                              "same result {} times in a row",
                                              turn.calls[0].name, repeats_));
  if (repeats_ != max_repeats / 2 || turn.calls.empty()) return std::nullopt;
  return fmt::format(
      "You have made the same call with the same result {} times in a row. Try "
      "something else, or answer and say what blocks you. After {} the run fails.",
      repeats_, max_repeats);
}

}  // namespace raider
