#include "run/agents/briefing.h"

#include "common/os/paths.h"
#include "run/conversation.h"

namespace raider {
namespace {

constexpr std::size_t large_briefing = 64 * KiB;

}  // namespace

const AgentType& agent_type_named(const Conversation& caller, const std::string& name) {
  std::vector<std::string> names;
  for (const AgentType& type : caller.agents.types()) {
    if (type.name == name) return type;
    names.push_back(type.name);
  }
  throw Error("there is no agent type '{}'; the types are: {}", name, join(names, ", "));
}

AgentSpec role_for(Conversation& caller, const Agent& agent) {
  const AgentType& type = agent_type_named(caller, agent.type);
  AgentSpec agent_spec{
      .id = agent.id,
      .type = type.name,
      .depth = caller.agent_spec ? caller.agent_spec->depth + 1 : 1,
      .caller_session = caller.stages.output.await_session(),
      .mission = type.body,
      .engine = caller.settings.engine,
      .tools = caller.tools.state_for_subagent(),
      .rights = caller.inheritance.rights(),
      .limits = caller.settings.agents,
      .is_read_only = type.is_read_only || (caller.agent_spec && caller.agent_spec->is_read_only),
      .may_ask = !agent.is_background && caller.person != nullptr && caller.person->is_there(),
      .worktree = agent.worktree};
  agent_spec.engine.model = agent.model;
  agent_spec.offered =
      type.pick_from(caller.tools.all(), agent_spec.depth < caller.settings.agents.max_depth);
  agent_spec.session_fields = Json::object({{"parent", agent_spec.caller_session},
                                            {"parent_call", agent.call},
                                            {"agent", type.name},
                                            {"agent_id", agent.id},
                                            {"depth", agent_spec.depth}});
  agent_spec.session_fields.set_if_any("name", agent.name);
  return agent_spec;
}

std::string briefing_for(Conversation& caller, const Agent& agent, const std::string& task) {
  std::string skills;
  for (const std::string& name : agent_type_named(caller, agent.type).skills) {
    const Skill* skill = caller.context->find_skill(name, Caller::model);
    if (skill == nullptr) skill = caller.context->find_skill(name, Caller::user);
    if (skill == nullptr)
      throw Error("the agent '{}' needs the skill '{}', which is missing", agent.type, name);
    skills += fmt::format("<skill name=\"{}\" dir=\"{}\">\n{}\n</skill>\n\n", name,
                          parent_of(skill->path), skill->body);
  }
  if (skills.empty()) return task;
  if (skills.size() > large_briefing)
    caller.stages.output.emit(record(
        "agent.warning", {{"call", agent.call},
                          {"agent", agent.type},
                          {"message", fmt::format("the briefing of '{}' has {} of skill text",
                                                  agent.type, size_text(skills.size()))}}));
  return fmt::format("These skills apply to your task.\n\n{}---\n\n# Original task\n\n{}", skills,
                     task);
}

}  // namespace raider
