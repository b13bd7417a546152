#include "task_list.h"

#include <unistd.h>

#include <algorithm>

#include "common/os/files.h"

namespace raider {
namespace {

std::optional<std::string> list_path() {
  return state_path(StateScope::conversation, "tasks.json");
}

}  // namespace

Task Task::from(const Json& item) {
  Task task{.id = item["id"].text(),
            .subject = item["content"].text(),
            .description = item["description"].text(),
            .status = item["status"].text(),
            .owner = item["owner"].text(),
            .blocks = item["blocks"].strings(),
            .blocked_by = item["blockedBy"].strings()};
  if (item["activeForm"] != item["content"]) task.active_form = item["activeForm"].text();
  task.metadata.merge(item["metadata"]);
  return task;
}

Json Task::json() const {
  Json item = Json::object({{"id", id},
                            {"content", subject},
                            {"description", description},
                            {"activeForm", active_form.empty() ? subject : active_form},
                            {"status", status},
                            {"blocks", blocks},
                            {"blockedBy", blocked_by}});
  return item.set_if_any("owner", owner).set_if_any("metadata", metadata);
}

void Task::merge_metadata(const Json& changes) {
  if (!changes.is_null() && !changes.is_object())
    throw Error("argument 'metadata' must be an object");
  for (const auto& [key, value] : changes.members())
    value.is_null() ? metadata.erase(key) : metadata.set(key, value);
}

TaskList::TaskList(const CallContext& context) {
  const auto path = list_path();
  const auto saved = path ? read_file_if_exists(*path) : std::nullopt;
  const Json state = saved ? Json::parse(*saved) : context.all;
  last_id_ = state["last_id"].integer();
  for (const Json& item : state["todos"].items()) {
    tasks_.push_back(Task::from(item));
    const std::int64_t id = parse_integer(tasks_.back().id).value_or(0);
    if (id < INT32_MAX) last_id_ = std::max(last_id_, id);
  }
}

Task* TaskList::find(std::string_view id) {
  const auto found = std::ranges::find(tasks_, id.substr(id.starts_with('#') ? 1 : 0), &Task::id);
  return found == tasks_.end() ? nullptr : &*found;
}

Task& TaskList::add() { return tasks_.emplace_back(Task{.id = std::to_string(++last_id_)}); }

void TaskList::remove(const std::string& id) {
  std::erase_if(tasks_, [&](const Task& task) { return task.id == id; });
  for (Task& task : tasks_) {
    std::erase(task.blocks, id);
    std::erase(task.blocked_by, id);
  }
}

void TaskList::save() const {
  Json items = Json::array();
  for (const Task& task : tasks_) items.push(task.json());
  if (const auto path = list_path())
    write_atomically(*path, Json::object({{"last_id", last_id_}, {"todos", items}}).dump(), 0600);
  print_todos(items);
}

ToolResult no_such_task(std::string_view id) {
  return {.content = fmt::format("Task #{} not found. task_list shows all tasks.", id)};
}

std::string ids_text(const std::vector<std::string>& ids) { return '#' + join(ids, ", #"); }

std::string checked_status(std::string status) {
  if (!is_among(status, {"pending", "in_progress", "completed"}))
    throw Error("unknown status '{}'\nhint: use pending, in_progress or completed", status);
  return status;
}

void print_todos(const Json& items) {
  write_record(STDOUT_FILENO, record("todo.updated", {{"todos", items}}));
}

}  // namespace raider
