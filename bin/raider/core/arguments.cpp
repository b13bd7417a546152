#include "core/arguments.h"

#include <algorithm>
#include <cmath>

#include "common/os/error.h"
#include "common/text/text.h"
#include "common/text/words.h"

namespace raider {
namespace {

Json fit(const Json& value, const Json& schema, const std::string& place, const Tool& tool);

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
  throw Error("{} must be of type {}, not {}: {}",
              place.empty() ? "the arguments" : "'" + place + "'", join(types, " or "),
              type_of(value), one_line(value.dump(), 80));
}

/// The shell command that does what running these words would.
std::string command_line_of(const std::vector<std::string>& words) {
  if (words.size() == 1) return words[0];
  if (words.size() == 3 && is_among(words[0], {"bash", "/bin/bash"}) &&
      is_among(words[1], {"-c", "-lc"}))
    return words[2];
  if (words.size() == 2 && words[1].starts_with("*** Begin Patch"))
    return fmt::format("{} <<'END_OF_PATCH'\n{}\nEND_OF_PATCH", shell_quote(words[0]), words[1]);
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    const auto is_plain = [](unsigned char c) {
      return std::isalnum(c) != 0 || contains("_-./:,+", std::string(1, char(c)));
    };
    quoted.push_back(!word.empty() && std::ranges::all_of(word, is_plain) ? word
                                                                          : shell_quote(word));
  }
  return join(quoted, " ");
}

/// The member of `properties` that a given one stands for; the same one if there is none.
Json::Member under_own_name(const Json::Member& given, const Json& properties, const Tool& tool) {
  if (properties.has(given.first) || (!tool.is_strict && !tool.described.has("aliases")))
    return given;
  const std::string key = alias_key(given.first);
  const Json aliases = tool.described["aliases"];
  for (const auto& [name, schema] : properties.members())
    if (const Json claudes = tool.claude["arguments"][name];
        alias_key(name) == key || (claudes.is_string() && alias_key(claudes.text()) == key))
      return {name, given.second};
  for (const auto& [alias, name] : aliases["arguments"].members())
    if (alias_key(alias) == key && properties.has(name.text())) return {name.text(), given.second};
  for (const auto& [alias, name] : aliases["milliseconds"].members())
    if (const auto number = converted(given.second, "number"); number && alias_key(alias) == key)
      return {name.text(), Json(std::ceil(number->number() / 1000)).integer()};
  return given;
}

[[noreturn]] void throw_unknown(const std::string& place, const Json& properties,
                                const Tool& tool) {
  std::vector<std::string> names;
  for (const auto& [name, schema] : properties.members())
    if (!is_among(name, tool.described["unlisted"].strings())) names.push_back(name);
  throw Error("there is no argument '{}' (known: {})", one_line(place, 80),
              names.empty() ? "none" : join(names, ", "));
}

Json fit_members(const Json& object, const Json& schema, const std::string& place,
                 const Tool& tool) {
  const Json properties = schema["properties"];
  const std::string prefix = place.empty() ? "" : place + ".";
  std::vector<std::string> present;
  Json fitted = Json::object();
  for (const Json::Member& given : object.members()) {
    auto [key, value] = under_own_name(given, properties, tool);
    const Json wanted = properties[key];
    const bool is_unknown = tool.is_strict && properties.is_object() && wanted.is_null();
    if (value.is_null() &&
        (is_unknown || (wanted.has("type") && !is_among("null", wanted["type"].strings()))))
      continue;
    if (is_unknown && tool.described["aliases"]["anyway"][key] == value) continue;
    if (is_unknown) throw_unknown(prefix + key, properties, tool);
    if (place.empty() && key == tool.command_argument && wanted["type"] == "string" &&
        value.is_array() && std::ranges::all_of(value.items(), &Json::is_string))
      value = command_line_of(value.strings());
    value = fit(value, wanted, prefix + key, tool);
    if (fitted.has(key) && fitted[key] != value)
      throw Error("'{}{}' is given twice, under two names", prefix, key);
    fitted.set(key, std::move(value));
    present.push_back(key);
  }
  const std::vector<std::string> required = schema["required"].strings();
  for (const std::string& key : required)
    if (!is_among(key, present))
      throw Error("'{}{}' is missing (required: {})", prefix, key, join(required, ", "));
  return fitted;
}

Json fit(const Json& value, const Json& schema, const std::string& place, const Tool& tool) {
  if (schema.empty()) return value;
  Json typed = fit_type(value, schema["type"].strings(), place);
  if (const auto choices = schema["enum"].items();
      !choices.empty() && std::ranges::find(choices, typed) == choices.end())
    throw Error("'{}' must be one of {}, not {}", place, schema["enum"].dump(),
                one_line(typed.dump(), 80));
  if (typed.is_object()) return fit_members(typed, schema, place, tool);
  if (!typed.is_array()) return typed;
  Json items = Json::array();
  for (const Json& item : typed.items())
    items.push(fit(item, schema["items"], fmt::format("{}[{}]", place, items.size()), tool));
  return items;
}

}  // namespace

Json fit_arguments(const Json& arguments, const Tool& tool) {
  return fit(arguments, tool.parameters, "", tool);
}

std::string alias_key(std::string_view name) {
  // In an option such as -A, each character counts.
  if (name.starts_with('-')) return std::string(name);
  std::string key = lower_case(name);
  std::erase_if(key, [](char c) { return c == '_' || c == '-'; });
  return key;
}

}  // namespace raider
