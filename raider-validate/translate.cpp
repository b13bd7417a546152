#include "translate.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "common/os/error.h"
#include "common/regex/regex.h"
#include "common/text/text.h"
#include "formats.h"
#include "keywords.h"

namespace raider {
namespace {

constexpr std::size_t max_nesting = 500;

void gather_names(const Json& value, std::set<std::string>& names) {
  for (const Json& item : value.items()) gather_names(item, names);
  for (const auto& [name, member] : value.members()) {
    names.insert(name);
    gather_names(member, names);
  }
}

std::string below(const std::string& pointer, std::string_view name) {
  return pointer + '/' + replace_all(replace_all(name, "~", "~0"), "/", "~1");
}

Json all_of(const std::vector<Json>& parts) {
  return parts.size() == 1 ? parts[0] : Json::object({{"allOf", parts}});
}

/// Whether its schemas apply to the value itself, and not to a part of it.
bool stays_in_place(std::string_view keyword) {
  return is_among(keyword, {"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependencies",
                            "dependentSchemas"});
}

/// Each subschema becomes a numbered definition, so a `$ref` may point at any of them.
class Translator {
 public:
  Translator(const Json& schema, const Json& value) {
    gather_names(value, names_);
    define("#", schema);
  }

  Translation finish() {
    for (const auto& [pointer, target] : references_)
      if (!numbers_.contains(target))
        throw Error(
            "at '{}': cannot follow the $ref '{}'\nhint: it must be '#' or '#/...', and "
            "point at a schema in this file",
            pointer, target);
    Json definitions = Json::object();
    for (auto& [pointer, parts] : parts_) {
      chain_from(pointer, 0);
      if (references_.contains(pointer)) parts.push_back(reference(references_[pointer]));
      definitions.set(std::to_string(numbers_[pointer]), Json::object({{"allOf", parts}}));
    }
    return {Json::object({{"allOf", Json::array({reference("#")})}, {"definitions", definitions}}),
            warnings_};
  }

 private:
  Json reference(const std::string& pointer) {
    return Json::object({{"$ref", fmt::format("#/definitions/{}", numbers_.at(pointer))}});
  }

  Json define(const std::string& pointer, const Json& schema) {
    if (!schema.is_object() && !schema.is_flag())
      throw Error("at '{}': a schema must be an object, true or false", pointer);
    numbers_.emplace(pointer, numbers_.size());
    Json out = Json::object();
    for (const auto& [keyword, value] : schema.members()) take(pointer, keyword, value, out);
    parts_[pointer] = schema.is_flag() ? std::vector{schema} : in_draft_7(pointer, out);
    // As a flag, valijson has better words for what it forbids.
    return schema.is_flag() ? schema : reference(pointer);
  }

  void take(const std::string& pointer, const std::string& keyword, const Json& value, Json& out) {
    const Shape shape = checked_shape(pointer, keyword, value);
    const std::string here = below(pointer, keyword);
    const auto child = [&](const std::string& place, const Json& schema) {
      if (keyword == "dependencies" && schema.is_array())
        return define(place, Json::object({{"required", schema}}));
      if (stays_in_place(keyword)) in_place_[pointer].push_back(place);
      return define(place, schema);
    };
    Json children = shape == Shape::schemas ? Json::array() : Json::object();
    if (shape == Shape::plain) out.set(keyword, value);
    if (shape == Shape::schema) out.set(keyword, child(here, value));
    if (shape == Shape::schemas)
      for (const Json& item : value.items())
        children.push(child(below(here, std::to_string(children.size())), item));
    if (shape == Shape::named_schemas)
      for (const auto& [name, member] : value.members())
        children.set(name, child(below(here, name), member));
    if (!children.empty()) out.set(keyword, children);
  }

  static Shape checked_shape(const std::string& pointer, const std::string& keyword,
                             const Json& value) {
    try {
      if (keyword == "$id" && pointer != "#") throw Error("'$id' may only stand at the top");
      if (keyword == "pattern") Regex(in_re2_syntax(value.text()));
      if (keyword == "patternProperties")
        for (const auto& [pattern, schema] : value.members()) Regex(in_re2_syntax(pattern));
      return shape_of(keyword, value);
    } catch (const Error& error) {
      throw Error("at '{}': {}", pointer, error.what());
    }
  }

  /// Gives schemas that must all hold.
  std::vector<Json> in_draft_7(const std::string& pointer, Json out) {
    std::vector<Json> parts;
    if (out.has("$ref")) in_place_[pointer].push_back(references_[pointer] = out["$ref"].text());
    if (out.has("format") && pattern_of_format(out["format"].text()).empty()) {
      warnings_.push_back(fmt::format("at '{}': the format '{}' is not checked", pointer,
                                      one_line(out["format"].text(), 80)));
      out.erase("format");
    }
    for (const std::string keyword : {"pattern", "format", "multipleOf", "uniqueItems"})
      if (out.has(keyword)) out.set("raider:" + keyword, out[keyword]).erase(keyword);
    for (const char* keyword : {"dependentRequired", "dependentSchemas"})
      if (out.has(keyword)) parts.push_back(Json::object({{"dependencies", out[keyword]}}));
    if (out.has("prefixItems")) {
      if (out["items"].is_array() || out.has("additionalItems"))
        throw Error("at '{}': 'prefixItems' is mixed with its older spelling", pointer);
      if (out.has("items")) out.set("additionalItems", out["items"]);
      out.set("items", out["prefixItems"]);
    }
    spell_out_patterns(out);
    parts.push_back(out.erase("$ref").erase("patternProperties"));
    return parts;
  }

  void spell_out_patterns(Json& out) const {
    Json properties = out["properties"];
    for (const auto& [pattern, schema] : out["patternProperties"].members()) {
      const Regex regex(in_re2_syntax(pattern));
      for (const std::string& name : names_)
        if (regex.occurs_in(name))
          properties.set(name, properties.has(name) ? all_of({properties[name], schema}) : schema);
    }
    out.set_if_any("properties", properties);
  }

  /// How many schemas in a row apply to one value from here on. One that comes back to itself
  /// without looking further into the value never ends.
  std::size_t chain_from(const std::string& pointer, std::size_t depth) {
    auto known = chains_.find(pointer);
    if (known == chains_.end() && depth <= max_nesting) {
      std::size_t longest = 0;
      for (const std::string& next : in_place_[pointer])
        longest = std::max(longest, 1 + chain_from(next, depth + 1));
      known = chains_.emplace(pointer, longest).first;
    }
    if (known == chains_.end() || depth + known->second > max_nesting)
      throw Error("at '{}': the $ref leads in a circle, or through more than {} schemas", pointer,
                  max_nesting);
    return known->second;
  }

  std::set<std::string> names_;
  /// All by the pointer of a subschema.
  std::map<std::string, std::size_t> numbers_;
  std::map<std::string, std::vector<Json>> parts_;
  std::map<std::string, std::string> references_;
  std::map<std::string, std::vector<std::string>> in_place_;
  std::map<std::string, std::size_t> chains_;
  std::vector<std::string> warnings_;
};

}  // namespace

Translation translate(const Json& schema, const Json& value) {
  return Translator(with_whole_numbers(schema), value).finish();
}

Json with_whole_numbers(const Json& value) {
  constexpr double exact_up_to = 0x1p53;
  if (value.is_number()) {
    const double number = value.number();
    const bool is_whole = std::abs(number) < exact_up_to && number == std::trunc(number);
    return is_whole ? Json(static_cast<std::int64_t>(number)) : value;
  }
  Json copy = value.is_array() ? Json::array() : value.is_object() ? Json::object() : value;
  for (const Json& item : value.items()) copy.push(with_whole_numbers(item));
  for (const auto& [name, member] : value.members()) copy.set(name, with_whole_numbers(member));
  return copy;
}

}  // namespace raider
