// raider-tool-grep: finds files by content.
#include "common/tool/tool.h"
#include "grep.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"json({
  "name": "grep",
  "description": "Search file contents with a regex (RE2). Skips binaries and what .gitignore names, unless path is inside it.",
  "parameters": {"type": "object", "required": ["pattern"], "properties": {
    "pattern": {"type": "string"},
    "path": {"type": "string", "description": "File or directory; default: the root"},
    "glob": {"type": "string", "description": "Only these files, e.g. *.{c,h}"},
    "type": {"type": "string", "description": "e.g. py, js, rust"},
    "output_mode": {"type": "string", "enum": ["files_with_matches", "content", "count"],
                    "description": "Default: the first"},
    "-i": {"type": "boolean"},
    "-n": {"type": "boolean"},
    "-A": {"type": "integer"},
    "-B": {"type": "integer"},
    "-C": {"type": "integer"},
    "context": {"type": "integer"},
    "multiline": {"type": "boolean", "description": "Matches may span lines"},
    "offset": {"type": "integer"},
    "head_limit": {"type": "integer", "description": "Output lines; default 250"}}},
  "effect": "read", "paths": ["path"],
  "claude": {"names": ["Grep"]}
})json";

ToolResult search(const ToolCall& call) {
  const std::string start = call.context.resolve_in_roots(call.arguments.text("path", "."));
  return {.content = grep(call.context, start, GrepQuery::from(call.arguments))};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, search}); }
