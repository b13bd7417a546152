#include "common/raider/media.h"

#include <boost/beast/core/detail/base64.hpp>

namespace raider {

std::string_view media_type_of(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG\r\n\x1a\n")) return "image/png";
  if (bytes.starts_with("\xFF\xD8\xFF")) return "image/jpeg";
  if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) return "image/gif";
  if (bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP")
    return "image/webp";
  return bytes.starts_with("%PDF-") ? pdf_media_type : "";
}

std::string to_base64(std::string_view bytes) {
  namespace base64 = boost::beast::detail::base64;
  std::string text(base64::encoded_size(bytes.size()), '\0');
  base64::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

std::string from_base64(std::string_view text) {
  namespace base64 = boost::beast::detail::base64;
  std::string bytes(text.size(), '\0');
  bytes.resize(base64::decode(bytes.data(), text.data(), text.size()).first);
  return bytes;
}

Json media_item(std::string_view bytes) {
  Json item = Json::object({{"media_type", media_type_of(bytes)}});
  item.set("data", to_base64(bytes));
  return item;
}

}  // namespace raider
