#pragma once

#include <string>

#include "common/encoding/format.h"
#include "common/json/json.h"

namespace raider {

/// Returns the bytes of a command's document. All but JSON is the work of raider-encode, so that no
/// other program has to carry an encoder.
std::string encode_document(const Json& value, Encoding encoding);

/// Returns the bytes of one event of a stream, where JSON takes one line.
std::string encode_event(const Json& value, Encoding encoding);

}  // namespace raider
