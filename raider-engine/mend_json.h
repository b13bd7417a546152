#pragma once

#include <string>
#include <string_view>

namespace raider {

/// Mends the slips in a model's JSON that have one meaning: a raw control character or a bad escape
/// in a string, a trailing comma, and a document that is given twice or inside a string.
///
/// It never adds a quote or a bracket, so what was cut off stays broken. Valid JSON other than a
/// string is returned as it is.
std::string mend_json(std::string_view text);

}  // namespace raider
