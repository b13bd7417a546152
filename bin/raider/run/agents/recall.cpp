#include "run/agents/recall.h"

#include <algorithm>

#include "common/os/paths.h"
#include "run/conversation.h"
#include "stages/history.h"

namespace raider {
namespace {

Agent agent_of(const Json& started, const Conversation& c) {
  const std::vector<AgentType>& types = c.agents.types();
  const auto type = std::ranges::find(types, started["agent"].text(), &AgentType::name);
  return {.id = started["agent_id"].text(),
          .name = started["name"].text(),
          .type = started["agent"].text(),
          .description = started["description"].text(),
          .model = c.settings.engine.model,
          .session = started["session"].text(),
          .worktree = std::string(name_of(started["worktree"].text())),
          .can_resume = type != types.end() && !type->is_read_only};
}

}  // namespace

Recalled recall_agents(Conversation& c) {
  Recalled recalled;
  for (const Json& event :
       recorded_events(c.settings.root, c.stages.output.await_session(),
                       {"session.created", "agent.started", "agent.finished"})) {
    if (event["type"] == "session.created") {
      recalled.origin = event["forked_from"].text();
    } else if (event["type"] == "agent.started" && !event["resumed"].flag()) {
      recalled.agents.push_back(agent_of(event, c));
    } else if (const auto agent =
                   std::ranges::find(recalled.agents, event["agent_id"].text(), &Agent::id);
               agent != recalled.agents.end()) {
      agent->finished = Json::object({{"status", event["status"]}});  // none while it runs again
    }
  }
  return recalled;
}

}  // namespace raider
