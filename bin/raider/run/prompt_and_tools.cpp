#include "run/prompt_and_tools.h"

#include "project/tools/context_and_tools.h"

namespace raider {

void PromptAndTools::renew(const Situation& situation) {
  key_.clear();
  select_tools(situation);
}

void PromptAndTools::refresh(const Situation& situation, const Audience& audience) {
  if (from_.mcp.is_stale()) from_.mcp.list();
  std::string key =
      fmt::format("{} {} {} {}", from_.mcp.listed()["id"].integer(), situation.was_planning,
                  situation.root, join(from_.context->active_packs(), ","));
  if (key == key_ && audience == toolbox_.audience()) return;
  toolbox_.set_audience(audience);
  key_ = std::move(key);
  select_tools(situation);

  // Only what really differs, since either makes a provider's cache worthless.
  if (std::string prompt = system_prompt(situation); prompt != prompt_) {
    prompt_ = prompt;
    from_.settings.keys.redact(prompt);
    tell_engine_(record("system", {{"content", prompt}}));
  }
  Json offers = toolbox_.for_model();
  if (offers != tools_) tell_engine_(record("tools", {{"tools", offers}}));
  tools_ = std::move(offers);
}

void PromptAndTools::select_tools(const Situation& situation) {
  if (!from_.agent_spec) {
    std::vector<std::string> groups =
        standing_tool_groups(from_.options, from_.settings, *from_.context);
    if (situation.was_planning) groups.emplace_back("planning");
    toolbox_.select(groups, from_.mcp.tools());
    toolbox_.set_servers(from_.mcp.listed()["servers"]);
  }
  toolbox_.defer_excess();
  toolbox_.extend_description("start_agent", from_.agent_types.menu());
}

std::string PromptAndTools::system_prompt(const Situation& situation) const {
  // A read-only agent gets a narrow question, and needs no memory or packs.
  if (from_.agent_spec && from_.agent_spec->is_read_only)
    return fmt::format("{}\n---\nWorking directory: {}", from_.agent_spec->mission, situation.root);
  return from_.context->system_prompt(toolbox_.names(), situation.root,
                                      toolbox_.audience().has_small_window) +
         toolbox_.server_instructions() + from_.answer_instructions;
}

}  // namespace raider
