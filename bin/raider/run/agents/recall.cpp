#include "run/agents/recall.h"

#include <algorithm>

#include "common/os/paths.h"

namespace raider {
namespace {

Agent agent_of(const Json& started, const std::vector<AgentType>& types, const std::string& model) {
  const auto type = std::ranges::find(types, started["agent"].text(), &AgentType::name);
  return {.id = started["agent_id"].text(),
          .name = started["name"].text(),
          .type = started["agent"].text(),
          .description = started["description"].text(),
          .model = model,
          .session = started["session"].text(),
          .worktree = std::string(name_of(started["worktree"].text())),
          .can_resume = type != types.end() && !type->is_read_only};
}

}  // namespace

Recalled recall_agents(const std::vector<Json>& events, const std::vector<AgentType>& types,
                       const std::string& model) {
  Recalled recalled;
  for (const Json& event : events) {
    if (event["type"] == "session.created") {
      recalled.origin = event["forked_from"].text();
    } else if (event["type"] == "agent.started" && !event["resumed"].flag()) {
      recalled.agents.push_back(agent_of(event, types, model));
    } else if (const auto agent =
                   std::ranges::find(recalled.agents, event["agent_id"].text(), &Agent::id);
               agent != recalled.agents.end()) {
      agent->end = {.status = event["status"].text()};  // none while it runs again
    }
  }
  return recalled;
}

}  // namespace raider
