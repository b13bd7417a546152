// raider-tool-task_update: changes or deletes a task.
#include "task_list.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "task_update",
  "description": "Change a task, as soon as you start or finish it.",
  "parameters": {"type": "object", "required": ["taskId"], "properties": {
    "taskId": {"type": "string"},
    "status": {"type": "string", "enum": ["pending", "in_progress", "completed", "deleted"]},
    "subject": {"type": "string"},
    "description": {"type": "string"},
    "activeForm": {"type": "string"},
    "owner": {"type": "string"},
    "metadata": {"type": "object"},
    "addBlocks": {"type": "array", "items": {"type": "string"}},
    "addBlockedBy": {"type": "array", "items": {"type": "string"}}}},
  "effect": "none", "protocol": "jsonl", "group": "tasks",
  "unlisted": ["activeForm", "metadata", "owner", "addBlocks"],
  "claude": {"names": ["TaskUpdate"]}
})";

void link(Task* blocker, Task* blocked) {
  if (blocker == nullptr || blocked == nullptr || blocker == blocked) return;
  if (!is_among(blocked->id, blocker->blocks)) blocker->blocks.push_back(blocked->id);
  if (!is_among(blocker->id, blocked->blocked_by)) blocked->blocked_by.push_back(blocker->id);
}

void apply(const ToolArguments& arguments, TaskList& list, Task& task) {
  if (arguments.has("subject")) task.subject = arguments.filled_text("subject");
  task.description = arguments.text("description", task.description);
  task.active_form = arguments.text("activeForm", task.active_form);
  task.owner = arguments.text("owner", task.owner);
  task.merge_metadata(arguments.json()["metadata"]);
  if (arguments.has("status")) task.status = checked_status(arguments.text("status"));
  for (const std::string& id : arguments.json()["addBlocks"].strings()) link(&task, list.find(id));
  for (const std::string& id : arguments.json()["addBlockedBy"].strings())
    link(list.find(id), &task);
}

std::vector<std::string> changed_fields(const Task& old, const Task& task) {
  std::vector<std::string> names;
  for (const auto& [name, differs] : {std::pair{"subject", old.subject != task.subject},
                                      {"description", old.description != task.description},
                                      {"activeForm", old.active_form != task.active_form},
                                      {"owner", old.owner != task.owner},
                                      {"metadata", old.metadata != task.metadata},
                                      {"status", old.status != task.status},
                                      {"blocks", old.blocks != task.blocks},
                                      {"blockedBy", old.blocked_by != task.blocked_by}})
    if (differs) names.emplace_back(name);
  return names;
}

ToolResult update(const ToolCall& call) {
  TaskList list(call.context);
  Task* task = list.find(call.arguments.text("taskId"));
  if (task == nullptr) return no_such_task(call.arguments.text("taskId"));
  const Task old = *task;
  if (call.arguments.text("status", "") == "deleted") {
    list.remove(old.id);
    list.save();
    return {.content = fmt::format("Deleted task #{}", old.id)};
  }
  apply(call.arguments, list, *task);
  const std::vector<std::string> names = changed_fields(old, *task);
  if (names.empty()) return {.content = fmt::format("Task #{} is unchanged", old.id)};
  list.save();
  return {.content = fmt::format("Updated task #{}: {}", old.id, join(names, ", "))};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, update}); }
