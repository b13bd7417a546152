#include "tool_schema.h"

#include <algorithm>
#include <cctype>
#include <set>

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

/// Merges what a root says through references and combinators into plain properties.
class RootMerger {
 public:
  explicit RootMerger(Json root) : root_(std::move(root)) {}

  Json merged() {
    const std::vector<std::string> required = visit(root_, true);
    Json all = root_;
    for (const char* keyword : {"$schema", "$ref", "allOf", "anyOf", "oneOf", "not", "if", "then",
                                "else", "enum", "const"})
      all.erase(keyword);
    if (!required.empty()) all.set("required", required);
    if (!choices_.empty())
      all.set("description", trim(all["description"].text() + " " + join(choices_, " ")));
    return all.set("properties", properties_).set("type", "object");
  }

 private:
  /// Returns the names that `schema` always requires.
  std::vector<std::string> visit(const Json& schema, bool always_applies) {
    // References may form a cycle.
    if (++visits_ > 500) return {};
    for (const auto& [name, property] : schema["properties"].members())
      add(name, property, always_applies);
    std::vector<std::string> required = schema["required"].strings();
    const auto require = [&](const std::vector<std::string>& names) {
      for (const std::string& name : names)
        if (!is_among(name, required)) required.push_back(name);
    };
    if (schema["$ref"].text().starts_with("#/"))
      require(visit(target_of(schema["$ref"].text()), always_applies));
    for (const Json& part : schema["allOf"].items()) require(visit(part, always_applies));
    for (const char* keyword : {"anyOf", "oneOf"})
      require(visit_alternatives(schema[keyword].items()));
    for (const char* keyword : {"then", "else"})
      if (schema.has(keyword)) visit(schema[keyword], false);
    return required;
  }

  std::vector<std::string> visit_alternatives(const std::vector<Json>& alternatives) {
    std::optional<std::vector<std::string>> common;
    std::set<std::string> lists;
    for (const Json& alternative : alternatives) {
      const std::vector<std::string> names = visit(alternative, false);
      lists.insert(join(names, " and "));
      if (!common) common = names;
      std::erase_if(*common, [&](const std::string& name) { return !is_among(name, names); });
    }
    if (lists.size() > 1 && !lists.contains(""))
      choices_.push_back("Give " + join({lists.begin(), lists.end()}, ", or ") + ".");
    return common.value_or(std::vector<std::string>());
  }

  void add(const std::string& name, const Json& property, bool always_applies) {
    const Json known = properties_[name];
    if (known.is_null()) {
      properties_.set(name, property);
    } else if (!certain_.contains(name) && known != property) {
      Json forms = known.size() == 1 && known.has("anyOf") ? known["anyOf"] : Json::array({known});
      properties_.set(name, Json::object({{"anyOf", forms.push(property)}}));
    }
    if (always_applies) certain_.insert(name);
  }

  [[nodiscard]] Json target_of(const std::string& reference) const {
    Json target = root_;
    for (const std::string& step : split(reference.substr(2), '/'))
      target = target[replace_all(replace_all(step, "~1", "/"), "~0", "~")];
    return target;
  }

  Json root_;
  Json properties_ = Json::object();
  /// The properties that apply whichever alternative is taken.
  std::set<std::string> certain_;
  /// A sentence for each combinator, in its place.
  std::vector<std::string> choices_;
  int visits_ = 0;
};

void modernise_keywords(Json& schema) {
  if (const Json tuple = schema["items"]; tuple.is_array())
    schema.set_if_any("prefixItems", tuple).erase("items").erase("additionalItems");
  if (is_among("array", schema["type"].strings()) && !schema["items"].is_object())
    schema.set("items", Json::object());
  // Gemini does not read `const`.
  if (const Json only = schema["const"]; !only.is_null())
    schema.set("enum", Json::array({only})).erase("const");
  if (!schema["required"].is_array()) schema.erase("required");
  for (const auto& [exclusive, inclusive] :
       {std::pair{"exclusiveMinimum", "minimum"}, {"exclusiveMaximum", "maximum"}}) {
    if (!schema[exclusive].is_flag()) continue;
    const Json bound = schema[exclusive].flag() ? schema[inclusive] : Json();
    schema.erase(exclusive);
    if (bound.is_number()) schema.set(exclusive, bound).erase(inclusive);
  }
}

Json modernised(Json schema) {
  if (!schema.is_object()) return schema;
  modernise_keywords(schema);
  for (const auto& [keyword, value] : schema.members()) {
    Json all;
    if (is_among(keyword, {"properties", "patternProperties", "$defs", "definitions"})) {
      for (const auto& [name, part] : value.members())
        all.set(name, part.is_object() ? modernised(part) : Json::object());
    } else if (is_among(keyword, {"anyOf", "oneOf", "allOf", "prefixItems"})) {
      for (const Json& part : value.items()) all.push(modernised(part));
    } else if (is_among(keyword, {"items", "additionalProperties", "not", "if", "then", "else",
                                  "contains"})) {
      all = modernised(value);
    }
    schema.set_if_any(keyword, all);
  }
  return schema;
}

/// Anthropic takes only names of up to 64 letters, digits, "_", "." and "-".
std::map<std::string, std::string> rename_properties(Json& schema) {
  std::map<std::string, std::string> own_names;
  Json properties = schema["properties"];
  std::vector<std::string> required = schema["required"].strings();
  for (const auto& [own, property] : schema["properties"].members()) {
    std::string name = own.substr(0, 64);
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '.'; }, '_');
    if (name == own && !name.empty()) continue;
    const std::string stem = name.substr(0, 56);
    for (int number = 2; name.empty() || properties.has(name); ++number)
      name = stem + std::to_string(number);
    Json titled = property;
    properties.erase(own).set(name, titled.set("title", own));
    std::ranges::replace(required, own, name);
    own_names[name] = own;
  }
  schema.set("properties", properties).set_if_any("required", required);
  return own_names;
}

}  // namespace

FittedSchema fit_schema(Json parameters) {
  if (!parameters.is_object()) parameters = Json::object();
  Json schema = modernised(RootMerger(std::move(parameters)).merged());
  auto own_names = rename_properties(schema);
  return {serialise(schema), std::move(own_names)};
}

}  // namespace raider
