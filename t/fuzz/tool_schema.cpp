// The schema of a tool's arguments, as an MCP server may give it.
#include "tool_schema.h"

#include "fuzz.h"

namespace raider {

void fuzz(std::string_view input) {
  const auto given = Json::try_parse(input);
  if (!given) return;
  // Merging adds levels, which a document at the limit has no room for.
  const auto fitted = Json::try_parse(fit_schema(*given).json);
  if (!fitted) return require(input.size() > Json::max_depth, "the result is JSON");
  require((*fitted)["type"] == "object" && (*fitted)["properties"].is_object(),
          "it is an object schema");
  for (const char* keyword : {"allOf", "anyOf", "oneOf", "$ref"})
    require(!fitted->has(keyword), "the root is plain");
  for (const auto& [name, property] : (*fitted)["properties"].members())
    require(!name.empty() && name.size() <= 64, "every provider takes the names");
}

}  // namespace raider
