#pragma once

#include <optional>
#include <string>

#include "policy/call.h"

namespace raider {

struct Decision {
  enum class Verdict { allow, ask, deny };

  Verdict verdict = Verdict::allow;
  /// "rule", "mode", "secret", "hook" or "worktree".
  std::string by = "mode";
  std::string reason;
  /// If a rule decided. A copy, since rules may come and go while a question waits.
  std::optional<Rule> rule;
  /// A question that no allow rule and no hook can lift.
  bool is_firm = false;
  /// The command runs unasked because it only reads, and is held to that.
  bool is_read_only_command = false;
  /// After a yes it runs outside the sandbox.
  bool leaves_sandbox = false;

  [[nodiscard]] bool allows() const { return verdict == Verdict::allow; }
};

/// A pure function: it touches no file and asks nobody.
Decision decide(const Policy& policy, const PolicyCall& call);

}  // namespace raider
