#pragma once

#include <functional>
#include <string>
#include <vector>

#include "config/settings.h"

namespace raider {

/// The rules that the person has added for one project, by answering "always" or with
/// /permissions. They are kept under ~/.raider/approvals/, so they need no trust.
class Approvals {
 public:
  /// This is the `source` of its rules.
  static constexpr std::string_view source = "your approvals";

  explicit Approvals(const Settings& settings) : home_(settings.home), root_(settings.root) {}

  /// This throws ConfigError for a damaged file, which may hold deny rules.
  [[nodiscard]] std::vector<RuleText> read() const;
  void add(RuleText::Kind kind, const std::string& rule) const;
  [[nodiscard]] bool has(const std::string& rule) const;
  void remove(const std::string& rule) const;

 private:
  [[nodiscard]] std::string path() const;
  void change(const std::function<void(std::vector<RuleText>&)>& edit) const;

  std::string home_;
  std::string root_;
};

}  // namespace raider
