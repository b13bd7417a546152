#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/hook.h"
#include "run/permissions/gate.h"

namespace raider {

/// How a hook's process ended.
struct HookExit {
  /// Absent if it did not get to exit.
  std::optional<int> code;
  std::string out;
  std::string err;
  /// Says why it did not get to exit.
  std::string problem;
  bool timed_out = false;
  /// The hook may have objected, but we could not take its answer in.
  bool is_lost = false;
  /// What it wrote to $CLAUDE_ENV_FILE, and what such a script has set.
  std::string env_script;
  Json variables;
};

/// What hooks say: one of them, or all of an event.
struct HookReply {
  /// Why they block; none if they do not.
  std::vector<std::string> objections;
  /// The reason given with `continue: false`.
  std::optional<std::string> stop;
  /// These texts go to the model.
  std::vector<std::string> context;
  /// These texts are shown to the person.
  std::vector<std::string> messages;
  std::string error;
  HookVerdict verdict;
  /// The new arguments have Claude Code's shape, and are null if no hook changed them.
  Json updated_input;

  /// A pure function of the exit status and the output.
  static HookReply of(const Hook& hook, const HookExit& exit);
  /// Adds the reply of a later hook.
  void merge(const HookReply& later);
};

}  // namespace raider
