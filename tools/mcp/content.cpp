#include "content.h"

#include "common/os/error.h"
#include "common/raider/media.h"

namespace raider {
namespace {

constexpr std::size_t max_error_characters = 11'000;
constexpr std::size_t kept_error_characters = 10'000;
constexpr std::size_t max_images = 8;

/// Whether the text blocks already say all that `data` does. Servers repeat it as JSON; where it is
/// no object they wrap it in one, and give a list as a block for each item.
bool is_repeated(const Json& data, const Json& blocks) {
  const Json inner = data.is_object() && data.size() == 1 ? data.members()[0].second : data;
  Json items = Json::array();
  for (const Json& block : blocks.items()) {
    if (block["type"] != "text") continue;
    const Json value = Json::try_parse(block["text"].text()).value_or(block["text"]);
    if (value == data || value == inner || block["text"] == inner) return true;
    items.push(value);
  }
  return !blocks.empty() && (items == inner || blocks == inner);
}

}  // namespace

Content Content::of_result(const Json& result) {
  Content content{.failed = result["isError"].flag()};
  for (const Json& block : result["content"].items()) content.add_block(block);
  if (const Json data = result["structuredContent"];
      !data.is_null() && !is_repeated(data, result["content"]))
    content.add_line(data.dump());
  if (!result["content"].is_array() && content.text.empty())
    return failure("the server's answer is no tool result: " + result.dump());
  return content;
}

void Content::add_block(const Json& block) {
  const std::string type = block["type"].text();
  if (type == "text")
    add_line(block["text"].text());
  else if (type == "image" || type == "audio")
    add_data(type, block["mimeType"].text(), block["data"].text());
  else if (type == "resource")
    add_resource(block["resource"]);
  else if (type == "resource_link")
    add_line(std::string(trim(fmt::format("[resource {}: {}] {}", block["uri"].text(),
                                          block["name"].text(), block["description"].text()))));
  else
    add_line(block.dump());
}

void Content::add_resource(const Json& resource) {
  if (resource.has("blob"))
    add_data("resource " + resource["uri"].text(), resource["mimeType"].text(),
             resource["blob"].text());
  else
    add_line(resource["text"].text());
}

void Content::add_data(const std::string& what, const std::string& media_type, std::string data) {
  // Many encoders break their lines.
  std::erase_if(data, [](char c) { return c == '\n' || c == '\r' || c == ' '; });
  const std::string bytes = from_base64(data);
  // A provider refuses the whole request for half an image.
  const bool is_whole = bytes.size() == (data.find_last_not_of('=') + 1) * 3 / 4;
  const bool is_shown = is_whole && media_type_of(bytes).starts_with("image/") &&
                        bytes.size() <= max_image_size && images.size() < max_images;
  if (is_shown) images.push(media_item(bytes));
  add_line(fmt::format("[{}: {}, {}, {}]", what, media_type.empty() ? "binary" : media_type,
                       size_text(bytes.size()), is_shown ? "attached" : "not shown"));
}

void Content::add_line(const std::string& line) {
  if (!text.empty()) text += '\n';
  text += line;
}

void Content::cap(std::size_t max_characters) {
  if (failed && count_characters(text) > max_error_characters)
    text = cut_middle(text, kept_error_characters);
  const std::size_t count = count_characters(text);
  if (count <= max_characters) return;
  text.resize(first_characters(text, max_characters).size());
  text += fmt::format(
      "\n[cut after {} of {} characters: ask for less at a time, or have the user raise "
      "MAX_MCP_OUTPUT_TOKENS]",
      max_characters, count);
}

}  // namespace raider
