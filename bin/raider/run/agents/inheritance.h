#pragma once

#include <optional>

#include "run/agents/agent_spec.h"

namespace raider {

class Conversation;

/// Keeps a subagent's rights those of its caller, plus the rules that it was granted itself.
class Inheritance {
 public:
  /// In a subagent, takes over the rights of its role.
  explicit Inheritance(Conversation& conversation);

  /// The caller's rights have changed. A call may be under review right now, so the gate and the
  /// hooks follow only at `apply`; our own agents hear of it at once.
  void receive(Rights callers);
  /// Before each call.
  void apply();

  /// Our rights, with what is not applied yet.
  [[nodiscard]] Rights rights() const;

 private:
  Conversation& c_;
  /// The rules in the gate that are the caller's.
  Json inherited_rules_;
  std::optional<Rights> pending_;
};

}  // namespace raider
