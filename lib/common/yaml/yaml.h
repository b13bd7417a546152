#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// Reads the one document of `text`, or null. Bare true/yes/on and false/no/off are flags
/// in any case. Aliases and `<<` are expanded, up to a bound. Bad syntax, a repeated key and more
/// than 1 MiB are a ConfigError that starts with "NAME:LINE: " and quotes no value.
Json read_yaml(std::string_view text, const std::string& name);

/// Writes one document, from its "---" on, that YAML 1.1 and 1.2 read alike. Strings must be UTF-8.
std::string to_yaml(const Json& value);

using KeyPath = std::vector<std::string>;

/// Where a member of a mapping stands. Offsets count bytes, from behind a BOM.
struct YamlPlace {
  enum class Shape { leaf, block, flow };

  std::size_t line = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
  Shape shape = Shape::leaf;
  /// A collection notes the column of its entries, and where the last one ends.
  std::size_t indent = 0;
  std::size_t entries_end = 0;
  /// A scalar as it is spelled, so that `3.10` can stay a name.
  std::string spelling;
};

struct YamlDocument {
  Json value;
  /// The top level is under the empty path. What an alias or a list holds has no place.
  std::map<KeyPath, YamlPlace> places;

  /// The line of the member, else of the nearest one around it.
  [[nodiscard]] std::size_t line_of(KeyPath path) const;
};

YamlDocument read_yaml_document(std::string_view text, const std::string& name);

/// Returns the member at `path`, or null.
Json value_at(const Json& root, const KeyPath& path);

/// A copy of `root` with that member set, or removed for nullopt.
Json with_value_at(Json root, const KeyPath& path, const std::optional<Json>& value);

}  // namespace raider
