#include "run/agents/briefing.h"

namespace raider {
namespace {

constexpr std::size_t large_briefing = 64 * KiB;

}  // namespace

AgentSpec spec_for(const AgentCaller& caller, const Agent& agent) {
  const AgentType& type = caller.types.named(agent.type);
  AgentSpec agent_spec{
      .id = agent.id,
      .type = type.name,
      .depth = caller.agent_spec ? caller.agent_spec->depth + 1 : 1,
      .caller_session = caller.stages.output.await_session(),
      .mission = type.body,
      .engine = caller.settings.engine,
      .tools = caller.tools.state_for_subagent(),
      .rights = caller.rights(),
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

RpcCommand command_for(const AgentCaller& caller, const Agent& agent) {
  RpcCommand command(
      {"--subagent", "--root", caller.settings.root, "--engine", caller.settings.engine.engine},
      caller.settings.keys);
  for (const std::string& word : inherited_options(caller.options)) command.argv.push_back(word);
  if (!agent.session.empty())
    command.argv.insert(command.argv.end(), {"--session", agent.session, "--history", "full"});
  return command;
}

std::string briefing_for(const AgentCaller& caller, const Agent& agent, const std::string& task) {
  const std::string skills = skills_text_for(caller.types.named(agent.type), *caller.context);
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
