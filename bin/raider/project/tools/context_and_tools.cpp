#include "project/tools/context_and_tools.h"

#include "common/os/environment.h"
#include "common/os/files.h"

namespace raider {

std::vector<std::string> standing_tool_groups(const Options& options, const Settings& settings,
                                              const Context& context) {
  std::vector<std::string> groups = context.tool_groups();
  groups.emplace_back("person");
  groups.emplace_back(patch_group);
  groups.emplace_back(env_flag("RAIDER_ENABLE_TASKS", true) ? "tasks" : "todo");
  if (settings.agents.max_depth > 0) groups.emplace_back("agent");
  if (options.tool_runner.empty() && exists(settings.repository + "/.git"))
    groups.emplace_back("worktree");
  if (options.interactive && !env_flag("CLAUDE_CODE_DISABLE_CRON")) groups.emplace_back("repl");
  if (is_socket(get_env("RAIDER_HALL_SOCKET").value_or(""))) groups.emplace_back("hall");
  return groups;
}

ContextAndTools::ContextAndTools(const Options& options, const Settings& settings)
    : context(options, settings), tools(Toolbox::discover(options, settings)) {
  tools.select(standing_tool_groups(options, settings, context));
}

}  // namespace raider
