#include "front/status.h"

#include "front/set_up.h"
#include "front/slash/slash.h"

namespace raider {
namespace {

Json tool_rows(const Toolbox& tools) {
  Json rows = Json::array();
  for (const Tool& tool : tools.all()) {
    Json row = tool.for_model();
    row.set("effect", name_of(tool.effect)).set_if_any("paths", tool.path_arguments);
    rows.push(
        row.set_if_any("command", tool.command_argument).set_if_any("url", tool.url_argument));
  }
  return rows;
}

}  // namespace

Json status_of(const Conversation& c) {
  const Settings& settings = c.settings;
  Json aliases = Json::array();
  for (const auto& [alias, entry] : settings.providers.members()) aliases.push(alias);
  Json status = Json::object({{"engine", settings.engine.engine},
                              {"model", settings.engine.model},
                              {"mode", name_of(c.gate.mode())},
                              {"root", c.gate.root()},
                              {"packs", c.context->active_packs()},
                              {"providers", aliases},
                              {"memory_files", c.context->instruction_files()},
                              {"commands", list_commands(c)},
                              {"todos", c.todos},
                              {"tools", tool_rows(c.tools)}});
  status.set_if_any("session", c.stages.output.session_id());
  status.set_if_any("needs_setup", c.options.interactive && needs_set_up(settings));
  return status.set_if_any("untrusted", settings.trust.ignored);
}

Json offered_tools_of(Conversation& c) {
  c.refresh_prompt_and_tools();
  return Json::object({{"tools", tool_rows(c.tools)}});
}

}  // namespace raider
