// raider-tool-cron_list: a line for each cron job.
#include "common/tool/job.h"
#include "common/tool/tool.h"
#include "schedule.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "cron_list",
  "description": "List the scheduled prompts.",
  "parameters": {"type": "object", "properties": {}},
  "effect": "none", "group": "repl",
  "claude": {"names": ["CronList"]}
})";

ToolResult show(const ToolCall& /*call*/) {
  std::vector<std::string> lines;
  for (const std::string& id : Job::running("cron")) lines.push_back(published_line(id));
  return {.content = lines.empty() ? "No cron jobs" : join(lines, "\n")};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, show}); }
