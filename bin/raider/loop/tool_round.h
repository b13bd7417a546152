#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "policy/gate.h"
#include "stages/stages.h"
#include "tools/toolbox.h"

namespace raider {

/// Carries out the calls of a model turn. Neighbours that only read run at the same time, the
/// rest one by one; results keep the model's order.
class ToolRound {
 public:
  ToolRound(Stages& stages, const Toolbox& tools, Gate& gate, const Keys& keys)
      : stages_(stages), tools_(tools), gate_(gate), keys_(keys) {}

  void run(const std::vector<ToolCall>& calls);
  /// After a stop: ends the running tools and gives every announced call its result.
  void abandon();

  /// All that were ever announced.
  [[nodiscard]] std::int64_t call_count() const { return call_count_; }

 private:
  struct OpenCall {
    ToolCall call;
    /// Set if it never started.
    std::optional<ToolResult> refusal;
  };

  [[nodiscard]] bool is_concurrent(const ToolCall& call) const;
  void begin(const ToolCall& call);
  Launch prepare(const ToolCall& call);
  void finish_open_calls();
  void report(const ToolCall& call, ToolResult result);

  Stages& stages_;
  const Toolbox& tools_;
  Gate& gate_;
  const Keys& keys_;
  std::deque<OpenCall> open_;
  std::int64_t call_count_ = 0;
  bool has_hidden_a_key_ = false;
};

}  // namespace raider
