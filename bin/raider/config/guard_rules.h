#pragma once

#include "config/settings.h"

namespace raider {

/// Returns the deny and ask rules of the files that are not read as settings: Claude Code's where
/// its layout is off or they lie in another folder, and raider's above the root. No flag or
/// starting folder may remove a guard, so a file that does not parse is a ConfigError.
Entries read_further_guard_rules(const ClaudeFiles& claude, Settings& settings);

}  // namespace raider
