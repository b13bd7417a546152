// raider-tool-task_get: one task in full.
#include "task_list.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "task_get",
  "description": "Show one task in full.",
  "parameters": {"type": "object", "required": ["taskId"], "properties": {
    "taskId": {"type": "string"}}},
  "effect": "none", "group": "tasks",
  "claude": {"names": ["TaskGet"]}
})";

ToolResult show(const ToolCall& call) {
  TaskList list(call.context);
  const Task* task = list.find(call.arguments.text("taskId"));
  if (task == nullptr) return no_such_task(call.arguments.text("taskId"));
  std::string text = fmt::format("Task #{}: {}\nStatus: {}\nDescription: {}", task->id,
                                 task->subject, task->status, task->description);
  if (!task->blocked_by.empty()) text += "\nBlocked by: " + ids_text(task->blocked_by);
  if (!task->blocks.empty()) text += "\nBlocks: " + ids_text(task->blocks);
  return {.content = text};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, show}); }
