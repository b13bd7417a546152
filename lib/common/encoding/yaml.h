#pragma once

#include <string>

#include "common/json/json.h"

namespace raider {

/// One document, from its "---" on, that YAML 1.1 and 1.2 read alike. Strings must be UTF-8.
std::string to_yaml(const Json& value);

}  // namespace raider
