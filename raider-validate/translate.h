#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

struct Translation {
  Json schema;
  /// What the schema says but nobody will check.
  std::vector<std::string> warnings;
};

/// Rewrites a schema of draft 6 to 2020-12 into the part of draft 7 that valijson gets right, and
/// throws an Error for whatever would be lost on the way.
///
/// valijson's regexes backtrack, so it must see none: `patternProperties` is spelled out for the
/// names that occur in `value`, and the result is good for that value alone.
Translation translate(const Json& schema, const Json& value);

/// JSON Schema counts 1.0 as an integer; valijson does not.
Json with_whole_numbers(const Json& value);

}  // namespace raider
