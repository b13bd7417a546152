#include "common/raider/media.h"

#include "common/os/error.h"

namespace raider {

std::string_view media_type_of(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG\r\n\x1a\n")) return "image/png";
  if (bytes.starts_with("\xFF\xD8\xFF")) return "image/jpeg";
  if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) return "image/gif";
  if (bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP")
    return "image/webp";
  return bytes.starts_with("%PDF-") ? pdf_media_type : "";
}

Json checked_images(const Json& given) {
  constexpr const char* shape = "'images' is no list of objects with 'media_type' and 'data'";
  if (!given.is_null() && !given.is_array()) throw Error(shape);
  Json images;
  for (Json image : given.items()) {
    const Json data = image["data"];
    if (image["media_type"].text().empty() || data.text().empty()) throw Error(shape);
    // base64(1) breaks its lines, and providers refuse that.
    if (contains(data.text(), "\n"))
      image.set("data", replace_all(replace_all(data.text(), "\r", ""), "\n", ""));
    images.push(std::move(image));
  }
  return images;
}

}  // namespace raider
