#pragma once

#include <string>

#include "run/conversation.h"

namespace raider {

/// PreToolUse. It may replace the launch's arguments. What the model is to read after the result
/// is added to `remarks`.
HookVerdict before_tool(Conversation& conversation, ToolInvocation& invocation,
                        std::string& remarks);

/// TaskCreated or TaskCompleted, if the call is one of those. Throws an Error for a veto.
void before_task_change(Conversation& conversation, const ToolInvocation& invocation);

/// PostToolUse or PostToolUseFailure.
void after_tool(Conversation& conversation, ToolInvocation& invocation, const ToolResult& result,
                std::string& remarks);

/// PostToolUseFailure for a call that the end of its run cut off. False if no more hooks are
/// wanted: the run was stopped again, or must end at once.
bool after_cancelled_tool(Conversation& conversation, ToolInvocation& invocation,
                          const ToolResult& result, std::string& remarks);

}  // namespace raider
