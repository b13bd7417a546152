#pragma once

#include <string>

#include "common/json/json.h"

namespace raider {

/// What the value of a keyword is.
enum class Shape { note, schema, schemas, named_schemas, plain };

/// Throws an Error for a keyword that we do not check, and for a value that it cannot take.
Shape shape_of(const std::string& keyword, const Json& value);

}  // namespace raider
