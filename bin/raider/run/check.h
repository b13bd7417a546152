#pragma once

#include <optional>
#include <string>

#include "run/conversation.h"

namespace raider {

/// Runs the command of --check where the tools run, and emits `check.ran`. Gives what it printed if
/// it failed, and nothing if it passed or there is none.
std::optional<std::string> run_check(Conversation& conversation);

}  // namespace raider
