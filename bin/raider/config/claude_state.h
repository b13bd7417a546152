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

/// False if each `mcpServers` and `disabledMcpServers` in the file is empty, as most are. The file
/// can be many megabytes, and this neither parses nor keeps it.
bool may_name_servers(int fd);

/// That file also holds the history of every project, so nothing else of it is built.
/// Throws an Error if it is no JSON.
ClaudeState parse_claude_state(std::string_view text, const std::string& project);

}  // namespace raider
