// raider-tool-read_file: a file's lines, numbered; or an image, a PDF or a notebook.
#include "common/os/files.h"
#include "common/tool/missing_path.h"
#include "common/tool/tool.h"
#include "listing.h"
#include "read_media.h"
#include "read_notebook.h"
#include "read_text.h"
#include "regular_file.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "read_file",
  "description": "Read a text file with line numbers, or an image, PDF or notebook.",
  "parameters": {"type": "object", "required": ["path"], "properties": {
    "path": {"type": "string"},
    "offset": {"type": "integer", "description": "First line, from 1"},
    "limit": {"type": "integer", "description": "Lines"},
    "end_line": {"type": "integer"},
    "pages": {"type": "string", "description": "Of a PDF: 1-20"}}},
  "effect": "read", "paths": ["path"], "protocol": "jsonl",
  "role": "show_file", "unlisted": ["end_line"],
  "core": {"description": "Show a file.",
           "arguments": {"path": "The file's name, as the user gave it", "offset": "First line, from 1"}},
  "claude": {"names": ["Read"], "arguments": {"path": "file_path"}},
  "aliases": {"names": ["view_file", "view_image", "open_file"],
              "arguments": {"file": "path", "filename": "path", "absolute_path": "path", "start_line": "offset"}}
})";

constexpr std::size_t max_result_size = 100'000;

LineRange range_of(const ToolArguments& arguments) {
  LineRange range;
  if (arguments.has("offset"))
    range.offset = std::max<std::size_t>(arguments.count("offset", 1), 1);
  if (const std::size_t limit = arguments.count("limit", 0)) range.limit = limit;
  if (!arguments.has("end_line")) return range;
  const std::size_t last = arguments.count("end_line", 0);
  if (range.limit || last < range.offset.value_or(1))
    throw Error("'end_line' takes no 'limit', and must not be before the first line");
  range.limit = last + 1 - range.offset.value_or(1);
  return range;
}

ToolResult show(const ToolCall& call) {
  const std::string path = call.context.resolve_in_roots(call.arguments.text("path"));
  if (is_directory(path))
    return {.content = "It is a directory:\n" + listing_of(path, call.context)};
  const auto status = regular_file_status(path);
  if (!status) throw_missing(path, call.context.root);
  if (auto media = read_media(path, *status, call.arguments.text("pages", ""))) return *media;
  const LineRange range = range_of(call.arguments);
  const std::size_t max_size = call.context.result_size(max_result_size);
  if (path.ends_with(".ipynb") && !range.offset && !range.limit)
    return read_notebook(path, *status, max_size);
  return {.content = read_text(path, *status, range, max_size)};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, show}); }
