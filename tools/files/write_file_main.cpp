// raider-tool-write_file: creates or replaces a file.
#include "change.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "write_file",
  "description": "Create a file, or replace all of one that you have read.",
  "parameters": {"type": "object", "required": ["path", "content"], "properties": {
    "path": {"type": "string"},
    "content": {"type": "string"},
    "append": {"type": "boolean"}}},
  "effect": "write", "paths": ["path"], "unlisted": ["append"],
  "core": {"description": "Create a new file.", "arguments": {"path": "The file's name, as the user gave it"}},
  "claude": {"names": ["Write"], "arguments": {"path": "file_path"}},
  "aliases": {"names": ["create_file"],
              "arguments": {"file": "path", "filename": "path", "absolute_path": "path",
                            "contents": "content", "text": "content", "file_text": "content"}}
})";

PlannedChange plan(const ToolCall& call) {
  Change change(call, call.arguments.text("path"));
  if (call.arguments.flag("append"))
    change.append(call.arguments.text("content"));
  else
    change.replace_text(call.arguments.text("content"));
  std::string report =
      fmt::format("{} {}", change.creates() ? "Created" : "Updated", change.path());
  return {std::move(change), std::move(report)};
}

}  // namespace

int main(int argc, char** argv) { return change_main(argc, argv, description, plan); }
