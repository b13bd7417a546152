#pragma once

#include <set>
#include <string>

#include "policy/policy.h"

// What the model is told of where it is. That goes with a prompt and not into the system prompt,
// whose bytes stay the same so that a provider can cache them.

namespace raider {

struct Told {
  /// Holds the `rights_in_words` that the model was last told.
  std::string rights;
  /// The project's rules that came with results, since they hold only for some of its files.
  std::set<std::string> rules;
  /// The last `to_outlast_compaction` that the engine got.
  std::string pinned;
};

/// The task list and those rules, for the engine to put after each summary.
std::string to_outlast_compaction(const Json& todos, const std::set<std::string>& rules);

/// The platform, and the git branch at `root` with whether the tree is dirty.
std::string platform_and_branch(const std::string& root);

/// The permission mode, the sandbox, and whether anybody can be asked.
std::string rights_in_words(const Policy& policy, bool can_ask);

}  // namespace raider
