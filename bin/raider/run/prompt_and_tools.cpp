#include "run/prompt_and_tools.h"

#include "project/tools/context_and_tools.h"
#include "run/conversation.h"

namespace raider {

PromptAndTools::PromptAndTools(Conversation& conversation) : c_(conversation) { select_tools(); }

void PromptAndTools::renew() {
  key_.clear();
  select_tools();
}

void PromptAndTools::refresh() {
  Stages& stages = c_.stages;
  if (stages.mcp.is_stale()) stages.mcp.list();
  std::string key =
      fmt::format("{} {} {} {}", stages.mcp.listed()["id"].integer(), c_.gate.was_planning(),
                  c_.gate.root(), join(c_.context->active_packs(), ","));
  if (key == key_) return;
  key_ = std::move(key);
  select_tools();

  // Only what really differs, since either makes a provider's cache worthless.
  if (std::string prompt = system_prompt(); prompt != prompt_) {
    prompt_ = prompt;
    c_.settings.keys.redact(prompt);
    stages.engine.add(record("system", {{"content", prompt}}));
  }
  Json offers = Json::array();
  for (const Tool& tool : c_.tools.all()) offers.push(tool.prompt_and_tools());
  if (offers != tools_) stages.engine.add(record("tools", {{"tools", offers}}));
  tools_ = std::move(offers);
}

void PromptAndTools::select_tools() {
  if (!c_.agent_spec) {
    std::vector<std::string> groups = standing_tool_groups(c_.options, c_.settings, *c_.context);
    if (c_.gate.was_planning()) groups.emplace_back("planning");
    c_.tools.select(groups, c_.stages.mcp.tools());
  }
  c_.tools.extend_description("agent", c_.agents.menu());
}

std::string PromptAndTools::system_prompt() const {
  const std::string& root = c_.gate.root();
  if (c_.agent_spec &&
      c_.agent_spec->is_read_only)  // it gets a narrow question, and needs no memory or packs
    return fmt::format("{}\n---\nWorking directory: {}", c_.agent_spec->mission, root);
  return c_.context->system_prompt(c_.tools.names(), root) + c_.schema.instructions();
}

}  // namespace raider
