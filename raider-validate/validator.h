#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// A line for each of the first places where `value` does not fit a schema from `translate`.
std::vector<std::string> misfits(const Json& schema, const Json& value);

}  // namespace raider
