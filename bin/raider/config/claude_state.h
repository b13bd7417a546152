#pragma once

#include <string>
#include <string_view>

#include "common/json.h"

namespace raider {

/// What ~/.claude.json says of MCP servers.
struct ClaudeState {
  Json user_servers;
  Json local_servers;
  /// Names.
  Json disabled;
};

/// That file also holds the history of every project, so nothing else of it is built.
/// Throws an Error if it is no JSON.
ClaudeState parse_claude_state(std::string_view text, const std::string& project);

}  // namespace raider
