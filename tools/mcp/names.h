#pragma once

#include <string>
#include <string_view>

namespace raider {

/// `name` with "_" for each character that a model's tool names cannot hold.
std::string name_part(std::string_view name);

/// The SERVER of mcp__SERVER__TOOL. Throws an Error if a rule could not tell it from the rest.
std::string server_part(std::string_view name);

/// mcp__SERVER__TOOL, for a tool or a prompt.
std::string qualified_name(std::string_view server, std::string_view name);

/// At most the 64 characters that every provider takes; a digest keeps longer names apart.
std::string shortened_name(const std::string& name);

}  // namespace raider
