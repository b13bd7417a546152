#pragma once

#include <string_view>

#include "common/json/json.h"

namespace raider {

/// Sends a tool's arguments as a command to the Hall that started us, which makes all checks.
Json forward_to_hall(std::string_view command, Json arguments);

}  // namespace raider
