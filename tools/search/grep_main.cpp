// raider-tool-grep: finds files by content.
#include "common/tool/tool.h"
#include "grep.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "grep",
  "description": "Search file contents with a regex (RE2).",
  "parameters": {"type": "object", "required": ["pattern"], "properties": {
    "pattern": {"type": "string"},
    "path": {"type": "string"},
    "glob": {"type": "string", "description": "Such as *.{c,h}"},
    "type": {"type": "string"},
    "output_mode": {"type": "string", "enum": ["content", "files_with_matches", "count"]},
    "-i": {"type": "boolean"},
    "-n": {"type": "boolean"},
    "-A": {"type": "integer"},
    "-B": {"type": "integer"},
    "-C": {"type": "integer"},
    "context": {"type": "integer"},
    "literal": {"type": "boolean"},
    "case_sensitive": {"type": "boolean"},
    "multiline": {"type": "boolean"},
    "offset": {"type": "integer"},
    "head_limit": {"type": "integer"}}},
  "effect": "read", "paths": ["path"],
  "unlisted": ["type", "-n", "-A", "-B", "-C", "literal", "case_sensitive"],
  "core": {"description": "Search all files for a word."},
  "claude": {"names": ["Grep"]},
  "aliases": {
    "names": ["grep_files", "grep_search", "search_file_content"],
    "arguments": {"query": "pattern", "regex": "pattern", "dir_path": "path", "file_path": "path",
                  "include": "glob", "include_pattern": "glob", "ignore_case": "-i",
                  "case_insensitive": "-i", "after": "-A", "before": "-B", "limit": "head_limit",
                  "total_max_matches": "head_limit", "fixed_strings": "literal"}}
})";

ToolResult search(const ToolCall& call) {
  const std::string start = call.context.resolve_in_roots(call.arguments.text("path", "."));
  return {.content = grep(call.context, start, GrepQuery::from(call.arguments, start))};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, search}); }
