#pragma once

#include <string>
#include <string_view>

#include "common/digest/digest.h"
#include "common/json/json.h"
#include "common/text/text.h"

namespace raider {

inline constexpr std::string_view pdf_media_type = "application/pdf";
/// In base64 this is 5 MiB, the most that all providers take.
inline constexpr std::size_t max_image_size = 5 * MiB / 4 * 3;
inline constexpr std::size_t max_pdf_size = 32 * MiB;

/// By the first 12 bytes: that of a PNG, JPEG, GIF, WebP or PDF, else empty. A name can lie, and
/// providers refuse a type that does not fit the data.
std::string_view media_type_of(std::string_view bytes);

/// Makes an item of the `images` of a record. It is inline so that only its callers link OpenSSL.
inline Json media_item(std::string_view bytes) {
  Json item = Json::object({{"media_type", media_type_of(bytes)}});
  item.set("data", to_base64(bytes));
  return item;
}

/// Returns the `images` of a record without line breaks in their data, and null for none. Throws an
/// Error for any other shape, which would fail every later request.
Json checked_images(const Json& given);

}  // namespace raider
