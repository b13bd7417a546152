#include "keywords.h"

#include <algorithm>
#include <array>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

bool is_any(const Json& /*value*/) { return true; }
bool is_text(const Json& value) { return value.is_string(); }
bool is_flag(const Json& value) { return value.is_flag(); }
bool is_number(const Json& value) { return value.is_number(); }
bool is_object(const Json& value) { return value.is_object(); }
bool is_positive(const Json& value) { return value.number() > 0; }
bool is_count(const Json& value) { return value.is_integer() && value.integer() >= 0; }
bool is_list(const Json& value) { return value.is_array() && !value.empty(); }

bool is_names(const Json& value) {
  return value.is_array() && std::ranges::all_of(value.items(), is_text);
}

bool is_named_names(const Json& value) {
  return value.is_object() && std::ranges::all_of(value.members(), is_names, &Json::Member::second);
}

bool is_types(const Json& value) {
  return (value.is_string() || (is_list(value) && is_names(value))) &&
         std::ranges::all_of(value.strings(), [](const std::string& type) {
           return is_among(type,
                           {"null", "boolean", "integer", "number", "string", "array", "object"});
         });
}

struct Row {
  std::string_view keywords;
  Shape shape;
  bool (*takes)(const Json&);
  std::string_view wanted{};
};

constexpr auto rows = std::to_array<Row>(
    {{"$schema $id $comment title description contentEncoding contentMediaType", Shape::note,
      is_text, "a string"},
     {"default example examples deprecated readOnly writeOnly discriminator", Shape::note, is_any},
     {"not if then else contains propertyNames additionalProperties additionalItems items",
      Shape::schema, is_any},
     {"allOf anyOf oneOf prefixItems", Shape::schemas, is_list, "a list of schemas"},
     {"properties patternProperties dependentSchemas dependencies $defs definitions",
      Shape::named_schemas, is_object, "an object"},
     {"$ref pattern format", Shape::plain, is_text, "a string"},
     {"const", Shape::plain, is_any},
     {"enum", Shape::plain, is_list, "a list of values"},
     {"type", Shape::plain, is_types, "the name of a JSON type, or a list of them"},
     {"required", Shape::plain, is_names, "a list of strings"},
     {"dependentRequired", Shape::plain, is_named_names, "an object with lists of strings"},
     {"uniqueItems", Shape::plain, is_flag, "true or false"},
     {"minimum maximum exclusiveMinimum exclusiveMaximum", Shape::plain, is_number, "a number"},
     {"multipleOf", Shape::plain, is_positive, "a number above 0"},
     {"minLength maxLength minItems maxItems minProperties maxProperties", Shape::plain, is_count,
      "a whole number that is not negative"}});

}  // namespace

Shape shape_of(const std::string& keyword, const Json& value) {
  if (keyword.starts_with("x-")) return Shape::note;
  if (keyword == "items" && value.is_array()) return Shape::schemas;
  for (const Row& row : rows) {
    if (!is_among(keyword, split(row.keywords, ' '))) continue;
    if (!row.takes(value)) throw Error("'{}' takes {}", keyword, row.wanted);
    return row.shape;
  }
  throw Error(
      "the keyword '{}' cannot be checked\nhint: raider-validate(1) lists the keywords; start one "
      "of your own with 'x-'",
      one_line(keyword, 80));
}

}  // namespace raider
