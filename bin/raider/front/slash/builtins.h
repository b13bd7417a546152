#pragma once

#include <string>
#include <vector>

#include "front/slash/slash.h"

namespace raider {

struct Builtin {
  std::string_view name;
  std::string_view hint;
  std::string_view description;
  SlashResult (*run)(Conversation&, const std::string& rest);
  bool needs_repl = false;
};

const std::vector<Builtin>& builtin_commands();

/// The MCP servers' tools, prompts and states, with the servers started if they were not.
const Json& refreshed_mcp(Conversation& conversation);

}  // namespace raider
