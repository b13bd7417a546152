#pragma once

#include <optional>
#include <string>

#include "core/tool_invocation.h"
#include "stages/engine.h"

namespace raider {

/// Notices a model that gets nowhere, before it has spent the user's money.
class LoopBreaker {
 public:
  void note(const ToolCall& call, const ToolResult& result);
  /// After the turn's calls were noted. Gives a warning for the model when it is halfway to the
  /// limit, and throws a failed Outcome at the limit.
  std::optional<std::string> end_round(const Turn& turn);

 private:
  std::size_t round_ = 0;
  std::size_t previous_round_ = 0;
  bool is_waiting_ = false;
  int repeats_ = 0;
  int empty_turns_ = 0;
};

}  // namespace raider
