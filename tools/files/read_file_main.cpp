// raider-tool-read_file: a file's lines, numbered; or an image, a PDF or a notebook.
#include "common/tool/tool.h"
#include "read_media.h"
#include "read_notebook.h"
#include "read_text.h"
#include "regular_file.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "read_file",
  "description": "Read a text file, image, PDF or notebook. Each line comes as its number, a tab, then its text. Read a file before you change it.",
  "parameters": {"type": "object", "required": ["path"], "properties": {
    "path": {"type": "string", "description": "Absolute, or relative to the root"},
    "offset": {"type": "integer", "description": "First line, from 1"},
    "limit": {"type": "integer", "description": "Number of lines; default 2000"},
    "pages": {"type": "string", "description": "Of a PDF, as text: 3 or 1-20"}}},
  "effect": "read", "paths": ["path"], "protocol": "jsonl",
  "role": "show_file",
  "claude": {"names": ["Read"], "arguments": {"path": "file_path"}}
})";

ToolResult show(const ToolCall& call) {
  const std::string path = call.context.resolve_in_roots(call.arguments.text("path"));
  const auto status = regular_file_status(path);
  if (!status) throw_missing(path, call.context.root);
  if (auto media = read_media(path, *status, call.arguments.text("pages", ""))) return *media;
  LineRange range;
  if (call.arguments.has("offset"))
    range.offset = std::max<std::size_t>(call.arguments.count("offset", 1), 1);
  if (const std::size_t limit = call.arguments.count("limit", 0)) range.limit = limit;
  if (path.ends_with(".ipynb") && !range.offset && !range.limit)
    return read_notebook(path, *status);
  return {.content = read_text(path, *status, range)};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, show}); }
