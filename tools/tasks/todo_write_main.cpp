// raider-tool-todo_write: replaces the whole list. It stands in for the four task tools.
#include <map>

#include "task_list.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "todo_write",
  "description": "Replace your task list, which the user sees. For work of three or more steps. Keep one item in_progress, and mark it completed as soon as it is really done.",
  "parameters": {"type": "object", "required": ["todos"], "properties": {
    "todos": {"type": "array", "items": {"type": "object", "required": ["content", "status"], "properties": {
      "content": {"type": "string"},
      "status": {"type": "string", "enum": ["pending", "in_progress", "completed"]},
      "activeForm": {"type": "string", "description": "Such as: Running the tests"}}}}}},
  "effect": "none", "protocol": "jsonl", "group": "todo",
  "claude": {"names": ["TodoWrite"]}
})";

ToolResult replace(const ToolCall& call) {
  const Json given = call.arguments.json()["todos"];
  if (!given.is_array()) throw Error("argument 'todos' must be a list");
  const std::map<std::string, char> marks{
      {"pending", ' '}, {"in_progress", '>'}, {"completed", 'x'}};
  std::map<std::string, int> counts;
  Json items = Json::array();
  std::string lines;
  for (const Json& json : given.items()) {
    const ToolArguments item(json);
    const std::string content = item.filled_text("content");
    const std::string status = checked_status(item.text("status"));
    ++counts[status];
    items.push(Json::object({{"content", content},
                             {"status", status},
                             {"activeForm", item.text("activeForm", content)}}));
    lines += fmt::format("\n[{}] {}", marks.at(status), content);
  }
  if (counts["in_progress"] > 1) throw Error("only one item may be in_progress");
  print_todos(items);
  return {.content = fmt::format("{} pending, {} in progress, {} completed{}", counts["pending"],
                                 counts["in_progress"], counts["completed"], lines)};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, replace}); }
