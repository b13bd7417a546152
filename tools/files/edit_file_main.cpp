// raider-tool-edit_file: replaces one piece of text in a file.
#include "change.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "edit_file",
  "description": "Replace text in a file. Copy old_string exactly, with its indentation; it must be unique.",
  "parameters": {"type": "object", "required": ["path", "old_string", "new_string"], "properties": {
    "path": {"type": "string"},
    "old_string": {"type": "string"},
    "new_string": {"type": "string"},
    "replace_all": {"type": "boolean"},
    "expected_replacements": {"type": "integer"},
    "description": {"type": "string"}}},
  "effect": "write", "paths": ["path"], "unlisted": ["expected_replacements", "description"],
  "core": {"description": "Change a file: replace old_string, copied exactly from the file, with new_string.",
           "arguments": {"path": "The file's name, as the user gave it"}},
  "claude": {"names": ["Edit"], "arguments": {"path": "file_path"}},
  "aliases": {
    "names": ["replace", "str_replace"],
    "arguments": {"file": "path", "filename": "path", "absolute_path": "path", "instruction": "description",
                  "old_text": "old_string", "old_str": "old_string", "new_text": "new_string",
                  "new_str": "new_string", "allow_multiple": "replace_all"}}
})";

PlannedChange plan(const ToolCall& call) {
  Change change(call, call.arguments.text("path"));
  Edit edit = edit_from(call.arguments);
  const std::size_t expected = call.arguments.count("expected_replacements", 0);
  if (expected > 1) edit.replace_all = true;
  const std::size_t count = change.apply(edit);
  if (expected > 0 && count != expected)
    throw Error("old_string occurs {} times, not {}", count, expected);
  std::string report =
      fmt::format("{} {}", change.creates() ? "Created" : "Successfully edited", change.path());
  if (count > 1) report += fmt::format(" in {} places", count);
  return {std::move(change), std::move(report)};
}

}  // namespace

int main(int argc, char** argv) { return change_main(argc, argv, description, plan); }
