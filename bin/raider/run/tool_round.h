#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "run/conversation.h"
#include "run/hooks/tool_hooks.h"

namespace raider {

/// Carries out the calls of a model turn. Neighbours that only read run at the same time, the
/// rest one by one; results keep the model's order.
class ToolRound {
 public:
  /// Gets each result, also as its `tool.result` event.
  using Listener = std::function<void(const ToolCall&, const ToolResult&, const Json&)>;

  ToolRound(Conversation& conversation, Listener listener)
      : c_(conversation), listener_(std::move(listener)) {}

  void run(const std::vector<ToolCall>& calls);
  /// After a stop: ends the running tools and gives every announced call its result.
  void abandon();

 private:
  struct OpenCall {
    ToolCall call;
    /// Its `tool` is null if there is no such tool.
    ToolInvocation invocation;
    /// Set from the start if it never ran.
    std::optional<ToolResult> result;
    /// The model gets these remarks after the result.
    std::string remarks;
  };

  [[nodiscard]] bool is_concurrent(const ToolCall& call) const;
  /// `sent` is the call as the model wrote it.
  void begin(const ToolCall& call, const ToolCall& sent);
  void admit(OpenCall& open);
  void check_arguments(OpenCall& open) const;
  void finish_open_calls();
  void add_reminders(OpenCall& open);
  void report(OpenCall& open);

  Conversation& c_;
  Listener listener_;
  std::deque<OpenCall> open_;
};

}  // namespace raider
