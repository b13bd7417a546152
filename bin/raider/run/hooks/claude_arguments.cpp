#include "run/hooks/claude_arguments.h"

#include <cmath>

#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {
namespace {

bool is_in_milliseconds(const Tool& tool, const std::string& name, const Json& value) {
  return value.is_number() && is_among(name, tool.claude["milliseconds"].strings());
}

}  // namespace

Json to_claude_arguments(const Tool& tool, const Json& arguments, const std::string& root) {
  Json theirs = Json::object();
  for (auto [name, value] : arguments.members()) {
    const Json other_name = tool.claude["arguments"][name];
    if (other_name == "file_path") value = normal_path(join_path(root, value.text()));
    if (is_in_milliseconds(tool, name, value)) value = Json(value.number() * 1000).integer();
    theirs.set(other_name.is_string() ? other_name.text() : name, value);
  }
  return theirs;
}

Json from_claude_arguments(const Tool& tool, const Json& arguments) {
  Json ours = Json::object();
  for (auto [name, value] : arguments.members()) {
    for (const auto& [our_name, their_name] : tool.claude["arguments"].members())
      if (their_name.text() == name) name = our_name;
    if (is_in_milliseconds(tool, name, value))
      value = Json(std::ceil(value.number() / 1000)).integer();
    ours.set(name, value);
  }
  return ours;
}

}  // namespace raider
