// raider-tool-list_files: the names in one directory.
#include "common/os/files.h"
#include "common/tool/missing_path.h"
#include "common/tool/tool.h"
#include "listing.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "list_files",
  "description": "List one directory.",
  "parameters": {"type": "object", "properties": {
    "path": {"type": "string"}}},
  "effect": "read", "paths": ["path"],
  "role": "list_folder",
  "claude": {"names": ["LS"]},
  "aliases": {"names": ["list", "list_dir", "list_directory"],
              "arguments": {"dir_path": "path", "directory": "path"}, "anyway": {"depth": 1}}
})";

ToolResult list(const ToolCall& call) {
  const std::string path = call.context.resolve_in_roots(call.arguments.text("path", "."));
  if (!exists(path)) throw_missing(path, call.context.root);
  if (!is_directory(path)) throw Error("'{}' is not a directory", path);
  return {.content = listing_of(path, call.context)};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, list}); }
