#pragma once

#include <map>
#include <string>

#include "common/json/json.h"

namespace raider {

/// A tool's `parameters` in a form that every provider takes.
struct FittedSchema {
  /// The JSON of an object schema, with the required properties first at every depth, in the order
  /// of their list. Models write arguments in the schema's order, and do better when `path` comes
  /// before `content`.
  std::string json;
  /// The tool's own names of the properties that had to be renamed, by the name that the model
  /// sees.
  std::map<std::string, std::string> own_names;
};

/// Merges the combinators at the root into one object, gives each array its `items`, and says what
/// older drafts say in the words of 2020-12. It allows at least what the original allows.
FittedSchema fit_schema(Json parameters);

}  // namespace raider
