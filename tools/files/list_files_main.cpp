// raider-tool-list_files: the names in one directory.
#include <algorithm>

#include "common/os/directory.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/tool/tool.h"
#include "regular_file.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "list_files",
  "description": "List one directory. Names of directories end in /.",
  "parameters": {"type": "object", "required": ["path"], "properties": {
    "path": {"type": "string"}}},
  "effect": "read", "paths": ["path"],
  "role": "list_folder",
  "claude": {"names": ["LS"]}
})";

ToolResult list(const ToolCall& call) {
  const std::string path = call.context.resolve_in_roots(call.arguments.text("path"));
  if (!exists(path)) throw_missing(path, call.context.root);
  if (!is_directory(path)) throw Error("'{}' is not a directory", path);
  auto entries = entries_of(path);
  if (!entries) throw SysError("cannot list '{}'", path);
  std::ranges::sort(*entries, {}, &DirectoryEntry::name);
  std::vector<std::string> names;
  for (const auto& [name, type] : *entries) {
    const bool is_folder =
        type == DT_DIR || (type == DT_LNK && is_directory(join_path(path, name)));
    names.push_back(is_folder ? name + '/' : name);
  }
  return {.content = names.empty() ? "(empty directory)" : join(names, "\n")};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, list}); }
