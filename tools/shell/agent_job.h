#pragma once

#include "common/tool/tool.h"

namespace raider {

/// For an id that no Job has: it may be a subagent's, which the driver knows. `fields` hold the
/// `action`. Throws if it is none.
ToolResult ask_about_agent(ToolCall& call, const std::string& id, Json fields);

/// Tells the driver that a call which is repeated waits for something, and so is no loop.
void print_waiting(const std::string& id);

}  // namespace raider
