#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/json/json.h"
#include "common/regex/regex.h"

namespace raider {

/// Json::parse that also refuses what two readers could see differently: a repeated key, or
/// nesting near a parser's limit.
Json parse_strictly(std::string_view text);

/// What a string must look like, for the check and for the message.
struct Shape {
  Regex pattern;
  std::string_view words;
};

/// An object with a closed set of members. Every method throws an Error that names the member.
class Fields {
 public:
  Fields(Json object, const std::vector<std::string>& required,
         const std::vector<std::string>& optional = {});

  /// A number counts as its digits.
  [[nodiscard]] std::string text(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name, const Shape& shape) const;
  /// These two are empty for an absent member, but refuse a null.
  [[nodiscard]] std::vector<Json> list(std::string_view name) const;
  [[nodiscard]] Json object(std::string_view name) const;

 private:
  Json object_;
  std::vector<std::string> given_;
};

}  // namespace raider
