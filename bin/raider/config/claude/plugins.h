#pragma once

#include <vector>

#include "config/settings.h"

namespace raider {

/// What the enabled plugins bring beside their files.
struct PluginParts {
  std::vector<HookSource> hooks;
  std::vector<McpServer> servers;
};

/// Fills `settings.claude->plugins` with those that are installed and enabled.
PluginParts load_plugins(Settings& settings);

}  // namespace raider
