// raider-tool-task_create: adds a task to the list of the conversation.
#include "task_list.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "task_create",
  "description": "Add to your task list, for work of three or more steps.",
  "parameters": {"type": "object", "required": ["subject", "description"], "properties": {
    "subject": {"type": "string"},
    "description": {"type": "string"},
    "activeForm": {"type": "string"},
    "metadata": {"type": "object"}}},
  "effect": "none", "protocol": "jsonl", "group": "tasks",
  "unlisted": ["activeForm", "metadata"],
  "claude": {"names": ["TaskCreate"]}
})";

ToolResult create(const ToolCall& call) {
  TaskList list(call.context);
  Task& task = list.add();
  task.subject = call.arguments.filled_text("subject");
  task.description = call.arguments.text("description");
  task.active_form = call.arguments.text("activeForm", "");
  task.merge_metadata(call.arguments.json()["metadata"]);
  list.save();
  return {.content = fmt::format("Created task #{}: {}", task.id, task.subject)};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, create}); }
