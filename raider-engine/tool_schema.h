#pragma once

#include <string>

#include "common/json/json.h"

namespace raider {

/// A tool's `parameters` as the model gets them: an object schema, with the required properties
/// first at every depth, in the order of their list. Models write arguments in the schema's order,
/// and do better when `path` comes before `content`.
std::string serialise_parameters(Json parameters);

}  // namespace raider
