#pragma once

#include <string>
#include <vector>

#include "core/tool.h"

// MCP servers can have thousands of tools. Past a budget those are deferred: the model is not sent
// them, but finds them with one tool and calls them through another.

namespace raider {

/// The group of those two tools.
inline constexpr const char* deferred_group = "deferred";

bool is_deferrable(const Tool& tool);

/// Whether the deferrable ones among `offered` are too many or too large to send.
bool exceeds_tool_budget(const std::vector<Tool>& offered);

/// Tells the model what there is to find: each server, with as many names as fit.
std::string deferred_tools_summary(const std::vector<Tool>& offered);

}  // namespace raider
