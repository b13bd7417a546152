#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/json/json.h"

namespace raider {

std::vector<std::string> permission_mode_ids();

/// The `modes` of a session.
Json acp_modes(std::string_view current);

}  // namespace raider
