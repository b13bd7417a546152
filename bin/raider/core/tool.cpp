#include "core/tool.h"

#include <algorithm>
#include <array>

#include "common/os/error.h"
#include "common/os/paths.h"
#include "common/text/patch.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::array<std::string_view, 6> effect_names{"none", "read",    "write",
                                                       "code", "network", "message"};
constexpr std::size_t max_name_size = 64;

Effect effect_of(const Json& description) {
  if (!description.has("effect")) return Effect::code;
  const auto* found = std::ranges::find(effect_names, description.string("effect"));
  if (found == effect_names.end())
    throw Error("'effect' must be read, write, code, network, message or none");
  return static_cast<Effect>(found - effect_names.begin());
}

/// What every provider takes as a name.
bool is_tool_name(std::string_view name) {
  const auto fits = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  return !name.empty() && name.size() <= max_name_size && std::ranges::all_of(name, fits);
}

Json parameters_of(const Json& description) {
  Json parameters = description["parameters"];
  if (parameters.is_null()) parameters = Json::object();
  if (!parameters.is_object() || (parameters.has("type") && parameters["type"] != "object"))
    throw Error("'parameters' must be the JSON Schema of an object");
  if (!parameters.has("type")) parameters.set("type", "object");
  if (!parameters.has("properties")) parameters.set("properties", Json::object());
  return parameters;
}

}  // namespace

std::string_view name_of(Effect effect) {
  return effect_names.at(static_cast<std::size_t>(effect));
}

Tool Tool::from_description(const Json& description) {
  Tool tool{.name = description.string("name"),
            .description = description["description"].text(),
            .parameters = parameters_of(description),
            .effect = effect_of(description),
            .path_arguments = description["paths"].strings(),
            .patch_argument = description["patch"].text(),
            .command_argument = description["command"].text(),
            .url_argument = description["url"].text(),
            .subject_argument = description["subject"].text(),
            .speaks_jsonl = description["protocol"] == "jsonl",
            .is_strict = description["strict"].flag(),
            .has_preview = description["preview"].flag(),
            .group = description["group"].text(),
            .role = description["role"].text(),
            .claude = description["claude"],
            .keys = description["keys"].strings()};
  if (!is_tool_name(tool.name))
    throw Error("'name' must be 1 to {} letters, digits, '_' or '-'", max_name_size);
  if (!tool.patch_argument.empty() && !is_among(tool.patch_argument, tool.path_arguments))
    tool.path_arguments.push_back(tool.patch_argument);
  tool.is_concurrent = description["concurrent"].flag(tool.effect == Effect::read);
  tool.timeout_seconds = description["timeout"].number(tool.timeout_seconds);
  tool.described = description;
  return tool;
}

bool Tool::is_named(std::string_view wanted) const {
  if (wanted.ends_with("__*")) wanted.remove_suffix(3);
  return wanted == name || is_among(wanted, claude["names"].strings()) ||
         (!server.empty() && wanted.starts_with("mcp__") &&
          name.starts_with(std::string(wanted) + "__"));
}

std::vector<std::string> Tool::paths_in(const Json& arguments) const {
  std::vector<std::string> paths;
  for (const std::string& argument : path_arguments)
    if (argument != patch_argument)
      std::ranges::move(arguments[argument].strings(), std::back_inserter(paths));
  if (patch_argument.empty()) return paths;
  for (const FilePatch& file : parse_patch(arguments[patch_argument].text()))
    for (const std::string& path : {file.path, file.move_to})
      if (!path.empty()) paths.push_back(join_path(arguments["working_directory"].text(), path));
  return paths;
}

Json Tool::for_model(bool is_brief) const {
  const Json core = is_brief ? described["core"] : Json();
  Json shown = parameters;
  if (!core.is_null() || described.has("unlisted")) {
    Json properties = Json::object();
    for (const auto& [argument, schema] : parameters["properties"].members()) {
      if (is_among(argument, described["unlisted"].strings())) continue;
      if (core["arguments"].has(argument)) {
        Json brief = schema;
        brief.set("description", core["arguments"][argument]);
        properties.set(argument, brief);
      } else if (core.is_null() || is_among(argument, parameters["required"].strings())) {
        properties.set(argument, schema);
      }
    }
    shown.set("properties", properties);
  }
  const Json text = core.has("description") ? core["description"] : Json(description);
  return Json::object({{"name", name}, {"description", text}, {"parameters", shown}});
}

}  // namespace raider
