// raider-tool-task_list: a line for each task.
#include "task_list.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "task_list",
  "description": "List your tasks.",
  "parameters": {"type": "object", "properties": {}},
  "effect": "none", "group": "tasks",
  "claude": {"names": ["TaskList"]}
})";

ToolResult show(const ToolCall& call) {
  TaskList list(call.context);
  std::vector<std::string> lines;
  for (const Task& task : list.tasks()) {
    if (task.metadata.has("_internal") && task.metadata["_internal"].flag(true)) continue;
    std::string line = fmt::format("#{} [{}] {}", task.id, task.status, task.subject);
    if (!task.owner.empty()) line += fmt::format(" ({})", task.owner);
    std::vector<std::string> blockers = task.blocked_by;
    std::erase_if(blockers, [&](const std::string& id) {
      const Task* blocker = list.find(id);
      return blocker == nullptr || blocker->status == "completed";
    });
    if (!blockers.empty()) line += fmt::format(" [blocked by {}]", ids_text(blockers));
    lines.push_back(std::move(line));
  }
  return {.content = lines.empty() ? "No tasks" : join(lines, "\n")};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, show}); }
