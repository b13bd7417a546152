// The part of Conversation that decides which tools and which system prompt the model gets.
#include "common/environment.h"
#include "common/files.h"
#include "loop/conversation.h"

namespace raider {

std::vector<std::string> standing_tool_groups(const Options& options, const Settings& settings,
                                              const Context& context) {
  std::vector<std::string> groups = context.tool_groups();
  groups.emplace_back("person");
  groups.emplace_back(env_flag("RAIDER_ENABLE_TASKS", true) ? "tasks" : "todo");
  if (settings.agents.max_depth > 0) groups.emplace_back("agent");
  if (options.tool_runner.empty() && exists(settings.repository + "/.git"))
    groups.emplace_back("worktree");
  if (options.interactive && !env_flag("CLAUDE_CODE_DISABLE_CRON")) groups.emplace_back("repl");
  if (is_socket(get_env("RAIDER_HALL_SOCKET").value_or(""))) groups.emplace_back("hall");
  return groups;
}

void Conversation::select_tools() {
  if (!role) {
    std::vector<std::string> groups = standing_tool_groups(options, settings, *context);
    if (gate.was_planning()) groups.emplace_back("planning");
    tools.select(groups, stages.mcp.tools());
  }
  tools.extend_description("agent", agents.menu());
}

std::string Conversation::system_prompt() const {
  if (role && role->is_read_only)  // it gets a narrow question, and needs no memory or packs
    return fmt::format("{}\n---\nWorking directory: {}", options.mission.value_or(""), gate.root());
  return context->system_prompt(tools.names(), gate.root()) + schema.instructions();
}

void Conversation::offer() {
  if (stages.mcp.is_stale()) stages.mcp.list();
  std::string key =
      fmt::format("{} {} {} {}", stages.mcp.listed()["id"].integer(), gate.was_planning(),
                  gate.root(), join(context->active_packs(), ","));
  if (key == offer_key_) return;
  offer_key_ = std::move(key);
  select_tools();

  // Only what really differs, since either makes a provider's cache worthless.
  if (std::string prompt = system_prompt(); prompt != offered_prompt_) {
    offered_prompt_ = prompt;
    settings.keys.redact(prompt);
    stages.engine.add(record("system", {{"content", prompt}}));
  }
  Json offers = Json::array();
  for (const Tool& tool : tools.all()) offers.push(tool.offer());
  if (offers != offered_tools_) stages.engine.add(record("tools", {{"tools", offers}}));
  offered_tools_ = std::move(offers);
}

}  // namespace raider
