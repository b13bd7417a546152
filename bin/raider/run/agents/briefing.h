#pragma once

#include <string>

#include "common/raider/front_end.h"
#include "run/agents/agent.h"
#include "run/agents/agent_caller.h"

namespace raider {

/// Describes the agent's place in the world, with the caller's rights as they are now.
AgentSpec spec_for(const AgentCaller& caller, const Agent& agent);

/// Gives the command that starts the agent's raider, which continues its session if it has one.
RpcCommand command_for(const AgentCaller& caller, const Agent& agent);

/// Puts the task behind the skills that the agent's type declares.
std::string briefing_for(const AgentCaller& caller, const Agent& agent, const std::string& task);

}  // namespace raider
