#pragma once

#include <functional>
#include <string>

#include "run/conversation.h"

namespace raider {

/// Waits for the result of a started call. Meanwhile it answers what running tools request, and
/// what subagents want to ask the person. `invocation_of` finds a running call by its id.
ToolResult await_result(
    Conversation& conversation, const std::string& call,
    const std::function<const ToolInvocation*(const std::string&)>& invocation_of);

/// Runs a call that raider itself makes: no events, no hooks, and the policy is the caller's job.
ToolResult call_quietly(Conversation& conversation, const ToolInvocation& invocation);

}  // namespace raider
