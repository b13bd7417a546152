#include "core/arguments.h"

#include <algorithm>
#include <cmath>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

Json fit(const Json& value, const Json& schema, const std::string& place);

std::string_view type_of(const Json& value) {
  if (value.is_string()) return "string";
  if (value.is_integer()) return "integer";
  if (value.is_number()) return "number";
  if (value.is_flag()) return "boolean";
  if (value.is_array()) return "array";
  return value.is_object() ? "object" : "null";
}

bool has_type(const Json& value, std::string_view type) {
  return type == type_of(value) || (type == "number" && value.is_number());
}

std::optional<Json> converted(const Json& value, std::string_view type) {
  if (has_type(value, type)) return value;
  if (value.is_string()) {
    const auto parsed = Json::try_parse(value.text());
    return parsed && !parsed->is_string() ? converted(*parsed, type) : std::nullopt;
  }
  if (!value.is_number()) return std::nullopt;
  if (type == "string") return value.dump();
  if (type == "integer" && std::trunc(value.number()) == value.number()) return value.integer();
  if (type == "boolean" && (value.number() == 0 || value.number() == 1)) return value.number() == 1;
  return std::nullopt;
}

Json fit_type(const Json& value, const std::vector<std::string>& types, const std::string& place) {
  const auto is_its_type = [&](const std::string& type) { return has_type(value, type); };
  if (types.empty() || std::ranges::any_of(types, is_its_type)) return value;
  for (const std::string& type : types)
    if (auto mended = converted(value, type)) return *mended;
  throw Error("{} must be of type {}, not {}", place.empty() ? "the arguments" : "'" + place + "'",
              join(types, " or "), type_of(value));
}

Json fit_members(const Json& object, const Json& schema, const std::string& place) {
  const std::vector<std::string> required = schema["required"].strings();
  const std::string prefix = place.empty() ? "" : place + ".";
  std::vector<std::string> present;
  Json fitted = Json::object();
  for (const auto& [key, value] : object.members()) {
    const Json wanted = schema["properties"][key];
    const bool is_left_out =
        value.is_null() && wanted.has("type") && !is_among("null", wanted["type"].strings());
    if (is_left_out) continue;
    fitted.set(key, fit(value, wanted, prefix + key));
    present.push_back(key);
  }
  for (const std::string& key : required)
    if (!is_among(key, present))
      throw Error("'{}{}' is missing (required: {})", prefix, key, join(required, ", "));
  return fitted;
}

Json fit(const Json& value, const Json& schema, const std::string& place) {
  if (schema.empty()) return value;
  Json typed = fit_type(value, schema["type"].strings(), place);
  if (const auto choices = schema["enum"].items();
      !choices.empty() && std::ranges::find(choices, typed) == choices.end())
    throw Error("'{}' must be one of {}", place, schema["enum"].dump());
  if (typed.is_object()) return fit_members(typed, schema, place);
  if (!typed.is_array()) return typed;
  Json items = Json::array();
  for (const Json& item : typed.items())
    items.push(fit(item, schema["items"], fmt::format("{}[{}]", place, items.size())));
  return items;
}

}  // namespace

Json fit_arguments(const Json& arguments, const Json& parameters) {
  return fit(arguments, parameters, "");
}

}  // namespace raider
