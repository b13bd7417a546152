#pragma once

#include "front/slash/slash.h"

namespace raider {

/// /permissions shows the policy, switches the mode, and adds or removes a lasting rule.
SlashResult permissions_command(Conversation& c, const std::string& rest);

}  // namespace raider
