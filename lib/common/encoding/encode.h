#pragma once

#include <string>

#include "common/encoding/format.h"
#include "common/json/json.h"

namespace raider {

/// The bytes of one value, which reads back the same, types included, from every encoding.
/// JSON is indented; bytes that are not UTF-8 become U+FFFD.
std::string encode_document(const Json& value, Encoding encoding);

/// The same for one value of a stream, so JSON takes one line. Its strings must be UTF-8, as
/// those of a parsed value are.
std::string encode_event(const Json& value, Encoding encoding);

}  // namespace raider
