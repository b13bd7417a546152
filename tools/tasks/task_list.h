#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/tool/tool.h"

namespace raider {

struct Task {
  std::string id;
  std::string subject;
  std::string description;
  /// "Running the tests", to show while it is in progress. Empty for the subject.
  std::string active_form;
  std::string status = "pending";
  std::string owner;
  Json metadata;
  std::vector<std::string> blocks;
  std::vector<std::string> blocked_by;

  /// Reads a task from an item of `todo.updated`.
  static Task from(const Json& item);
  [[nodiscard]] Json json() const;

  /// A null removes its key.
  void merge_metadata(const Json& changes);
};

/// The tasks of the conversation: a file in its state folder, at first those of a resumed session.
class TaskList {
 public:
  explicit TaskList(const CallContext& context);

  [[nodiscard]] const std::vector<Task>& tasks() const { return tasks_; }
  /// Null if there is none. A "#" in front of the id does no harm.
  Task* find(std::string_view id);
  /// Adds a task with an id that no task has had.
  Task& add();
  /// Removes a task with its links.
  void remove(const std::string& id);

  /// Stores the list and prints `todo.updated`.
  void save() const;

 private:
  std::vector<Task> tasks_;
  std::int64_t last_id_ = 0;
};

/// Answers a call with an unknown id. That is no failure: the model only has to look at the list
/// again.
ToolResult no_such_task(std::string_view id);

/// Writes ids as "#1, #2".
std::string ids_text(const std::vector<std::string>& ids);

/// Throws unless it is pending, in_progress or completed.
std::string checked_status(std::string status);

void print_todos(const Json& items);

}  // namespace raider
