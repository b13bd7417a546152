#pragma once

#include <string>

#include "front/slash/slash.h"

namespace raider {

/// /model: a menu of the engine's models, their list, or a switch that is saved.
SlashResult model_command(Conversation& conversation, const std::string& rest);

/// /effort: a menu of the levels, or a switch for this conversation.
SlashResult effort_command(Conversation& conversation, const std::string& rest);

}  // namespace raider
