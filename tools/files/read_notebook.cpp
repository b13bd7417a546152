#include "read_notebook.h"

#include "common/os/files.h"
#include "common/raider/media.h"
#include "common/tool/read_records.h"

namespace raider {
namespace {

/// Plots make most of a notebook's size, so the limit that counts is that of its text.
constexpr std::size_t max_file_size = 16 * MiB;
constexpr std::size_t max_output_characters = 10'000;
constexpr std::size_t max_images = 8;
constexpr const char* hint = "hint: with offset and limit it is read as plain text";

/// A text is stored as one string or as a list of its lines.
std::string text_of(const Json& value) { return join(value.strings(), ""); }

std::string take_image(const Json& data, Json& images) {
  // With how each starts in base64: a provider refuses the whole request for one false image.
  for (const auto& [type, start] : {std::pair{"image/png", "iVBORw"}, {"image/jpeg", "/9j/"}}) {
    const std::string encoded = replace_all(text_of(data[type]), "\n", "");
    if (!encoded.starts_with(start)) continue;
    if (images.size() == max_images || encoded.size() / 4 * 3 > max_image_size)
      return "\n[an image, left out]";
    images.push(Json::object({{"media_type", type}, {"data", encoded}}));
    return fmt::format("\n[image {}]", images.size());
  }
  return "";
}

std::string output_text(const Json& output) {
  if (output.has("ename"))
    return fmt::format("{}: {}\n{}", output["ename"].text(), output["evalue"].text(),
                       join(output["traceback"].strings(), "\n"));
  return text_of(output.has("text") ? output["text"] : output["data"]["text/plain"]);
}

}  // namespace

ToolResult read_notebook(const std::string& path, const struct stat& status,
                         std::size_t max_text_size) {
  if (static_cast<std::size_t>(status.st_size) > max_file_size)
    throw Error("'{}' is larger than {}\n{}", path, size_text(max_file_size), hint);
  const std::string bytes = read_file(path, max_file_size);
  const Json cells = Json(Json::try_parse(without_bom(bytes)))["cells"];
  if (!cells.is_array())
    throw Error("'{}' is no notebook: it has no list of cells\n{}", path, hint);

  ToolResult result;
  std::vector<std::string> parts;
  std::size_t number = 0;
  for (const Json& cell : cells.items()) {
    const std::string id = cell.has("id") ? cell["id"].text() : fmt::format("cell-{}", number);
    ++number;
    parts.push_back(fmt::format("<cell id=\"{}\" type=\"{}\">\n{}\n</cell>", id,
                                cell["cell_type"].text(), text_of(cell["source"])));
    for (const Json& output : cell["outputs"].items())
      parts.push_back(
          fmt::format("<output>\n{}{}\n</output>",
                      cut_middle(trim(plain_text(output_text(output))), max_output_characters),
                      take_image(output["data"], result.images)));
  }
  result.content = parts.empty() ? "The notebook has no cells." : join(parts, "\n");
  if (result.content.size() > max_text_size)
    throw Error("the cells of '{}' have more than {}\n{}", path, size_text(max_text_size), hint);
  note_as_read(path, status, bytes, SeenLines::none());
  return result;
}

}  // namespace raider
