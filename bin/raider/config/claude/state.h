#pragma once

#include <string>

#include "common/json/json.h"

namespace raider {

/// What ~/.claude.json says of MCP servers.
struct ClaudeState {
  Json user_servers;
  Json local_servers;
  /// Lists the names of the servers that are turned off in this project.
  Json disabled;

  /// The file also holds the history of every project, often many megabytes, which is neither
  /// parsed nor kept. Throws an Error if the rest is no JSON.
  static ClaudeState read(int fd, const std::string& project);
};

}  // namespace raider
