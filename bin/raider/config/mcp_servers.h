#pragma once

#include <vector>

#include "config/settings.h"

namespace raider {

/// Fills `settings.mcp_servers` from all scopes; the first of a name wins. A project's server
/// that awaits trust is "pending", and hides none of the user's.
void collect_mcp_servers(Settings& settings, std::vector<McpServer> of_plugins);

}  // namespace raider
