#include "stages/attachments.h"

#include "common/raider/media.h"
#include "stages/given_file.h"

namespace raider {
namespace {

constexpr std::size_t max_text_size = 8 * MiB;
constexpr std::size_t max_total_size = max_pdf_size;

std::string element(const std::string& path, std::string_view content) {
  return fmt::format("\n\n<file path={}>\n{}{}</file>", Json(path).dump(), content,
                     content.ends_with('\n') ? "" : "\n");
}

void check_media(std::string_view bytes, Engine& engine) {
  const bool is_pdf = media_type_of(bytes) == pdf_media_type;
  if (!is_pdf && bytes.size() > max_image_size)
    throw Error("an image may have {} at most", size_text(max_image_size));
  if (engine.is_known_to_lack(is_pdf ? "pdfs" : "images"))
    throw Error("the model takes no {}\nhint: if it does, say so with -o {}=true",
                is_pdf ? "PDFs" : "images", is_pdf ? "pdfs" : "images");
}

void add(Attachments& all, const std::string& path, const std::string& bytes, Engine& engine) {
  if (const std::string_view type = media_type_of(bytes); !type.empty()) {
    check_media(bytes, engine);
    all.images.push_back(media_item(bytes));
    all.text += element(path, fmt::format("(attachment {}, {})", all.images.size(), type));
    return;
  }
  if (bytes.find('\0') != std::string::npos)
    throw Error("it is neither UTF-8 text nor a PNG, JPEG, GIF, WebP or PDF");
  if (all.text.size() + bytes.size() > max_text_size)
    throw Error(
        "that makes more than {} of text\nhint: name the file in the prompt, and the "
        "model can search it",
        size_text(max_text_size));
  all.text += element(path, to_utf8(std::string(without_bom(bytes))));
}

}  // namespace

Attachments Attachments::read(const std::vector<std::string>& paths, Engine& engine) {
  Attachments all;
  std::size_t total = 0;
  for (const std::string& path : paths) {
    try {
      const std::string bytes = read_given_file(path, max_total_size);
      total += bytes.size();
      if (total > max_total_size) throw Error("that makes more than {}", size_text(max_total_size));
      add(all, path, bytes, engine);
    } catch (const Error& error) {
      throw UsageError("cannot attach '{}': {}", path, error.what());
    }
  }
  return all;
}

Json Attachments::images_after(Json own) const {
  if (!own.is_array()) return images;
  for (const Json& image : images) own.push(image);
  return own;
}

}  // namespace raider
