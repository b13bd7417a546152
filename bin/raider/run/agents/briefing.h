#pragma once

#include <string>

#include "project/agent_type.h"
#include "run/agents/agent.h"

namespace raider {

/// The type of that name. Throws an Error that lists the others.
const AgentType& agent_type_named(const Conversation& caller, const std::string& name);

/// The agent's place in the world, with the caller's rights as they are now.
AgentSpec role_for(Conversation& caller, const Agent& agent);

/// The task, behind the text of the skills that the type declares. Throws an Error if one is
/// unknown.
std::string briefing_for(Conversation& caller, const Agent& agent, const std::string& task);

}  // namespace raider
