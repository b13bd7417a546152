// raider-tool-glob: finds files by name.
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/tool/tool.h"
#include "newest_first.h"
#include "report.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "glob",
  "description": "Find files by a glob such as src/**/*.{c,h}, newest first.",
  "parameters": {"type": "object", "required": ["pattern"], "properties": {
    "pattern": {"type": "string"},
    "path": {"type": "string"},
    "limit": {"type": "integer"}}},
  "effect": "read", "paths": ["path"], "unlisted": ["limit"],
  "claude": {"names": ["Glob"]},
  "aliases": {"names": ["find", "find_files"], "arguments": {"dir_path": "path", "directory": "path"},
              "anyway": {"case_sensitive": true, "respect_git_ignore": true}}
})";

constexpr std::size_t max_files = 250;

ToolResult search(const ToolCall& call) {
  const std::string start = call.context.resolve_in_roots(call.arguments.text("path", "."));
  if (is_regular_file(start)) throw Error("'{}' is not a directory", start);
  const std::string pattern = call.arguments.text("pattern");
  Found found = find_files(call.context, start, {relative_glob(pattern, start)});
  // Whoever asks for *.c and gets nothing wants to hear of src/main.c.
  const bool looks_deeper = found.files.empty() && !contains(pattern, "/");
  if (looks_deeper)
    found = find_files(call.context, start, {relative_glob("**/" + pattern, start)});
  sort_newest_first(found.files, times_of(found.files));
  for (std::string& file : found.files) file = relative_to(file, call.context.root);
  Report report(found, call.context);
  if (looks_deeper && !found.files.empty()) report.note("None at the top level; these lie deeper.");
  const std::size_t limit = std::max<std::size_t>(call.arguments.count("limit", max_files), 1);
  if (const std::size_t shown = report.show(found.files, 0, limit); shown < found.files.size())
    report.note(fmt::format("The newest {} of {} files. Narrow the pattern or the path.", shown,
                            found.files.size()));
  return {.content = report.text()};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, search}); }
