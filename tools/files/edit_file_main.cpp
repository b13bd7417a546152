// raider-tool-edit_file: replaces one piece of text in a file.
#include "change.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "edit_file",
  "description": "Replace text in a file that you have read. old_string must match exactly, with its indentation and without line numbers, and only once unless replace_all is set.",
  "parameters": {"type": "object", "required": ["path", "old_string", "new_string"], "properties": {
    "path": {"type": "string"},
    "old_string": {"type": "string"},
    "new_string": {"type": "string"},
    "replace_all": {"type": "boolean"}}},
  "effect": "write", "paths": ["path"],
  "claude": {"names": ["Edit"], "arguments": {"path": "file_path"}}
})";

PlannedChange plan(const ToolCall& call) {
  Change change(call);
  const std::size_t count = change.apply(edit_from(call.arguments));
  std::string report = fmt::format("{} {}", change.creates() ? "Created" : "Edited", change.path());
  if (count > 1) report += fmt::format(" in {} places", count);
  return {std::move(change), std::move(report)};
}

}  // namespace

int main(int argc, char** argv) { return change_main(argc, argv, description, plan); }
