// A mount can guard only what exists, so what a command creates is looked for afterwards.
#pragma once

#include <set>
#include <string>

#include "sandbox/repositories.h"

namespace raider {

/// How things stood when a call began.
struct Baseline {
  View view;
  /// These settings, hooks and config files have a guard of their own.
  std::set<std::string> guarded;
  std::set<std::string> checkouts;
  /// No command can have written what last changed before this time.
  double first_command = 0;
};

/// Tells whether one of `Checkout::hooks_and_config` is missing, or can make git run nothing.
bool is_inert(const std::string& path);

/// Takes back the other settings, hooks and config, wherever a command could have written them. It
/// returns a line about each for the model.
std::string refuse_newcomers(const Baseline& baseline, const Findings& found,
                             const Repositories& repositories);

}  // namespace raider
