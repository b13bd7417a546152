#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/json/json.h"
#include "common/regex/regex.h"

namespace raider {

struct Detection {
  bool matches = false;
  /// What was found or missed, and any limit that cut the search short.
  std::string reason;
};

/// Tells from a project's files whether a pack suits it.
class DetectionRule {
 public:
  /// Throws a ConfigError that starts with `subject`.
  DetectionRule(const Json& rule, const std::string& subject);

  /// `root` is a real path.
  [[nodiscard]] Detection test(const std::string& root) const;

 private:
  struct Condition {
    explicit Condition(const Json& keys);
    /// The path that fulfils it.
    std::optional<std::string> find(const std::string& root, bool& hit_limit) const;
    [[nodiscard]] bool accepts_content(const std::string& path, bool& hit_limit) const;
    [[nodiscard]] const std::string& subject() const { return file.empty() ? directory : file; }

    std::string file;
    std::string directory;
    std::string literal;
    std::optional<Regex> pattern;
  };

  Detection judge(const std::string& root, bool& hit_limit) const;

  std::vector<Condition> must_;
  std::vector<Condition> must_not_;
  std::vector<Condition> may_;
};

}  // namespace raider
