#pragma once

#include <deque>
#include <string>

#include "project/agent_type.h"
#include "run/agents/agent.h"

namespace raider {

struct Recalled {
  /// The agents keep their ids, and can be continued.
  std::deque<Agent> agents;
  /// The session that this one is a fork of, if it is one.
  std::string origin;
};

/// Finds the agents of earlier runs in a journal's events. They go on with `model`.
Recalled recall_agents(const std::vector<Json>& events, const std::vector<AgentType>& types,
                       const std::string& model);

}  // namespace raider
