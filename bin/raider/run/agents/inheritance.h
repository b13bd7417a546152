#pragma once

#include <optional>

#include "run/agents/agent_spec.h"

namespace raider {

/// Keeps a subagent's rights those of its caller, plus the rules that it was granted itself.
class Inheritance {
 public:
  explicit Inheritance(const std::optional<AgentSpec>& agent_spec)
      : inherited_rules_(agent_spec ? agent_spec->rights.policy["rules"] : Json()) {}

  /// Notes that the caller's rights have changed. A call may be under review right now, so they
  /// stay pending until `take`.
  void receive(Rights callers) { pending_ = std::move(callers); }
  [[nodiscard]] bool is_pending() const { return pending_.has_value(); }
  /// Gives what the rights in force become with the pending ones.
  [[nodiscard]] Rights updated(const Rights& in_force) const;
  /// Gives the same, for the one who puts them in force. Some must be pending.
  Rights take(const Rights& in_force);

 private:
  /// The rules in the gate that are the caller's.
  Json inherited_rules_;
  std::optional<Rights> pending_;
};

}  // namespace raider
