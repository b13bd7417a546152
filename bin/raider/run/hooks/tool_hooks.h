#pragma once

#include <string>

#include "run/hooks/hooks.h"

namespace raider {

/// Fires PreToolUse, which may replace the call's arguments. What the model is to read after the
/// result is added to `remarks`.
HookVerdict before_tool(Hooks& hooks, ToolInvocation& invocation, std::string& remarks);

/// Fires TaskCreated or TaskCompleted, if the call is one of those. Throws an Error for a veto.
void before_task_change(Hooks& hooks, const ToolInvocation& invocation, const Json& todos);

/// Fires PostToolUse or PostToolUseFailure.
void after_tool(Hooks& hooks, ToolInvocation& invocation, const ToolResult& result,
                std::string& remarks);

}  // namespace raider
