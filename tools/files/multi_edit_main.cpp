// raider-tool-multi_edit: several edits of one file, all or none.
#include "change.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "multi_edit",
  "description": "Several edit_file edits of one file, all or none.",
  "parameters": {"type": "object", "required": ["path", "edits"], "properties": {
    "path": {"type": "string"},
    "edits": {"type": "array", "items": {
      "type": "object", "required": ["old_string", "new_string"], "properties": {
        "old_string": {"type": "string"},
        "new_string": {"type": "string"},
        "replace_all": {"type": "boolean"}}}}}},
  "effect": "write", "paths": ["path"],
  "claude": {"names": ["MultiEdit"], "arguments": {"path": "file_path"}},
  "aliases": {
    "names": ["edit", "edit_file"],
    "arguments": {"file": "path", "filename": "path", "absolute_path": "path",
                  "old_text": "old_string", "old_str": "old_string", "new_text": "new_string",
                  "new_str": "new_string", "allow_multiple": "replace_all"}}
})";

constexpr std::size_t shown_characters = 50;

PlannedChange plan(const ToolCall& call) {
  const Json edits = call.arguments.json()["edits"];
  if (!edits.is_array() || edits.empty())
    throw Error("argument 'edits' must be a list of one or more edits");
  Change change(call, call.arguments.text("path"));
  std::string report =
      fmt::format("{} {}:", change.creates() ? "Created" : "Edited", change.path());
  for (std::size_t number = 1; number <= edits.size(); ++number) {
    try {
      const Edit edit = edit_from(ToolArguments(edits.item(number - 1)));
      if (number > 1 && edit.old_text.empty())
        throw Error("only the first old_string may be empty");
      change.apply(edit);
      report +=
          fmt::format("\n{}. \"{}\" -> \"{}\"", number, one_line(edit.old_text, shown_characters),
                      one_line(edit.new_text, shown_characters));
    } catch (const Error& error) {
      throw Error("edit {} failed, so none was made: {}", number, error.what());
    }
  }
  if (!change.changes_anything()) throw Error("the edits together change nothing");
  return {std::move(change), std::move(report)};
}

}  // namespace

int main(int argc, char** argv) { return change_main(argc, argv, description, plan); }
