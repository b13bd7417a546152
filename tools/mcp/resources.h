#pragma once

#include "content.h"
#include "server.h"

namespace raider {

inline constexpr const char* list_resources_tool = "list_mcp_resources";
inline constexpr const char* read_resource_tool = "read_mcp_resource";

/// The descriptions of those two.
std::vector<Json> resource_tools(double timeout_seconds);

/// Asks all of `servers` at once, which must be connected. One that fails adds a line.
void list_resources(const std::vector<Server*>& servers, const std::string& call,
                    const std::function<void(const Content&)>& done);

}  // namespace raider
