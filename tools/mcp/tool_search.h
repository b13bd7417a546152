#pragma once

#include <vector>

#include "content.h"

namespace raider {

inline constexpr const char* find_tools_tool = "find_mcp_tools";
inline constexpr const char* call_found_tool = "call_mcp_tool";

/// Describes those two, which stand in for the servers' tools where these are too many to send.
/// They never change, so finding a tool leaves a provider's cache intact. The driver turns a call
/// of the second into a call of the tool that it names.
std::vector<Json> search_tools();

/// Ranks the descriptions in `tools` by the words of `query`. The result describes the best ones
/// in full, and names the next.
Content find_tools(const std::vector<Json>& tools, std::string_view query);

}  // namespace raider
