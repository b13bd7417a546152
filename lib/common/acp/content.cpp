#include "common/acp/content.h"

#include "common/json/jsonl.h"
#include "common/jsonrpc/peer.h"
#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_shown_characters = 30'000;

struct Hunk {
  std::string before;
  std::string after;
};

std::vector<Hunk> hunks_of(std::string_view diff) {
  std::vector<Hunk> hunks;
  char last = ' ';
  for (const std::string& line : split(diff, '\n')) {
    if (line.starts_with("@@ ")) {
      hunks.emplace_back();
    } else if (!hunks.empty()) {
      // A backslash says that the line before it has no newline.
      const bool is_remark = line[0] == '\\';
      const auto add_to = [&](std::string& side) {
        if (!is_remark)
          side.append(line, 1) += '\n';
        else if (side.ends_with('\n'))
          side.pop_back();
      };
      if (!is_remark) last = line[0];
      if (last != '+') add_to(hunks.back().before);
      if (last != '-') add_to(hunks.back().after);
    }
  }
  return hunks;
}

Json medium(const Json& type, const Json& data) {
  return Json::object({{"media_type", type.text()}, {"data", data.text()}});
}

}  // namespace

Json text_block(std::string_view text) { return record("text", {{"text", text}}); }

Json prompt_from(const Json& blocks) {
  std::vector<std::string> parts;
  Json images = Json::array();
  for (const Json& block : blocks.items()) {
    const Json type = block["type"];
    const Json resource = block["resource"];
    const std::string media_type = resource["mimeType"].text();
    if (type == "text") {
      parts.push_back(block["text"].text());
    } else if (type == "resource_link") {
      parts.push_back(fmt::format("[{}]({})", block["name"].text(), block["uri"].text()));
    } else if (type == "image") {
      images.push(medium(block["mimeType"], block["data"]));
    } else if (type == "resource" && resource.has("text")) {
      parts.push_back(fmt::format("<resource uri={}>\n{}\n</resource>", resource["uri"].dump(),
                                  resource["text"].text()));
    } else if (media_type.starts_with("image/") || media_type == "application/pdf") {
      images.push(medium(media_type, resource["blob"]));
    } else {
      throw RpcError(
          RpcError::invalid_params,
          fmt::format("cannot take this '{}' block; a prompt holds text, images and PDFs",
                      one_line(type.text(), 40)));
    }
  }
  const std::string text = join(parts, "\n");
  if (trim(text).empty() && images.empty())
    throw RpcError(RpcError::invalid_params, "the prompt is empty");
  Json prompt = record("prompt", {{"content", text}, {"previews", true}});
  return prompt.set_if_any("images", images);
}

Json content_of_preview(std::string_view preview, const std::string& path) {
  const std::vector<Hunk> hunks = hunks_of(preview);
  if (hunks.empty() || path.empty()) return content_of_text(preview);
  const bool creates = preview.starts_with("--- /dev/null");
  Json content = Json::array();
  for (const Hunk& hunk : hunks)
    content.push(record("diff", {{"path", path},
                                 {"oldText", creates ? Json() : Json(hunk.before)},
                                 {"newText", hunk.after}}));
  return content;
}

Json content_of_text(std::string_view text) {
  if (text.empty()) return Json::array();
  return Json::array(
      {record("content", {{"content", text_block(cut_middle(text, max_shown_characters))}})});
}

}  // namespace raider
