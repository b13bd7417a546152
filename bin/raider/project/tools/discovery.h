#pragma once

#include <vector>

#include "config/settings.h"
#include "core/tool.h"

namespace raider {

/// The built-ins in their order, each perhaps replaced by a user's tool, then the user's others.
std::vector<Tool> discover_tools(const Settings& settings);

}  // namespace raider
