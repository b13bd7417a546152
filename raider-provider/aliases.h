#pragma once

#include <string>

#include "binding.h"

namespace raider {

/// The `providers` of ~/.raider/config.yml. No project file is ever read for them.
class Aliases {
 public:
  /// Reads the stored aliases, and throws ConfigError if it cannot.
  Aliases();

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Returns the entries by alias, well-formed or not.
  [[nodiscard]] const Json& entries() const { return entries_; }
  /// Throws UsageError if it is not stored.
  [[nodiscard]] Json entry(const std::string& alias) const;
  /// Throws UsageError if the alias is not stored, and ConfigError if its entry is not well-formed.
  [[nodiscard]] Binding binding(const std::string& alias) const;

  void store(const std::string& alias, const Binding& binding) const;
  void remove(const std::string& alias) const;

 private:
  std::string path_;
  Json entries_;
};

}  // namespace raider
