#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// A Markdown file that may start with YAML between two `---` lines.
struct FrontMatter {
  /// Prefer the accessors: a value's type depends on how it was written.
  Json fields;
  /// Holds the text after the front matter, trimmed.
  std::string body;
  /// A warning that names the file, if the front matter is broken. What could be read of it, line
  /// by line, is in `fields` all the same.
  std::string problem;

  /// `text` has no BOM or CR, as Reader gives it. Never throws.
  static FrontMatter parse(std::string_view text, const std::string& name);

  [[nodiscard]] std::string text(std::string_view key) const;
  /// true, yes, on, 1 or false, no, off, 0.
  [[nodiscard]] bool flag(std::string_view key, bool fallback) const;
  /// A list, or a string cut at those `separators` that stand outside () and {}.
  [[nodiscard]] std::vector<std::string> list(std::string_view key,
                                              std::string_view separators) const;
};

}  // namespace raider
