#pragma once

#include <deque>
#include <string>

#include "run/agents/agent.h"

namespace raider {

struct Recalled {
  /// They keep their ids, and can be continued.
  std::deque<Agent> agents;
  /// The session that this one is a fork of, if it is one.
  std::string origin;
};

/// What the journal of a resumed session tells of the agents of its earlier runs.
Recalled recall_agents(Conversation& conversation);

}  // namespace raider
