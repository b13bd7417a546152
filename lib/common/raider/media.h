#pragma once

#include <string>
#include <string_view>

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

std::string to_base64(std::string_view bytes);
/// Up to the padding, or whatever else is no digit.
std::string from_base64(std::string_view text);

/// An item of the `images` of a record.
Json media_item(std::string_view bytes);

}  // namespace raider
