#pragma once

#include <string>

#include "common/encoding/format.h"
#include "common/json/json.h"

namespace raider {

/// Returns the bytes of one value, which reads back the same, types included, from every encoding.
/// In a document, JSON is indented and bytes that are not UTF-8 become U+FFFD. The strings of a
/// stream must be UTF-8, as those of a parsed value are.
std::string encode(const Json& value, Format format);

}  // namespace raider
