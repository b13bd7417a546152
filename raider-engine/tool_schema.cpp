#include "tool_schema.h"

#include <algorithm>

#include "common/text/text.h"

namespace raider {
namespace {

/// `first` names the members that go in front.
std::string serialise(const Json& value, const std::vector<std::string>& first = {}) {
  std::vector<std::string> parts;
  if (value.is_array()) {
    for (const Json& item : value.items()) parts.push_back(serialise(item));
    return "[" + join(parts, ",") + "]";
  }
  if (!value.is_object()) return value.dump();
  auto members = value.members();
  std::ranges::sort(members, {}, [&](const Json::Member& member) {
    return std::pair(std::ranges::find(first, member.first), std::string_view(member.first));
  });
  parts.reserve(members.size());
  for (const auto& [key, member] : members) {
    const Json required = key == "properties" ? value["required"] : Json();
    parts.push_back(Json(key).dump() + ":" + serialise(member, required.strings()));
  }
  return "{" + join(parts, ",") + "}";
}

}  // namespace

std::string serialise_parameters(Json parameters) {
  if (!parameters.is_object()) parameters = Json::object();
  if (!parameters.has("properties")) parameters.set("properties", Json::object());
  return serialise(parameters.erase("$schema").set("type", "object"));
}

}  // namespace raider
