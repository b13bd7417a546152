#pragma once

#include <string>

#include "run/conversation.h"

namespace raider {

/// Where raider's own worktrees of this repository lie.
std::string worktree_folder(const Settings& settings);

/// Answers a `request.root`. A root outside that folder takes a yes from the person.
Json change_root(Conversation& conversation, const ToolInvocation& invocation, const Json& root);

/// Moves an isolated subagent into its worktree, which it makes unless an earlier run left it.
void enter_own_worktree(Conversation& conversation, const std::string& name);

/// If we are in a worktree: removes it if we made it and nothing changed, else keeps and names it.
void leave_worktree(Conversation& conversation, std::string_view reason);

}  // namespace raider
