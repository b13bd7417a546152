#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/regex/regex.h"
#include "config/settings.h"

namespace raider {

/// One handler of a `hooks` object.
struct Hook {
  std::string event;
  std::string matcher;
  /// Set if the matcher is more than a list of names.
  std::optional<Regex> pattern;
  std::string type;
  std::string command;
  std::optional<std::vector<std::string>> args;
  bool wants_bash = false;
  double timeout_seconds = 600;
  /// A permission rule that the call must match.
  std::string condition;
  bool is_async = false;
  bool blocks_on_failure = false;
  std::string source;
  std::optional<Plugin> plugin;

  /// Whether the matcher takes one of these names for the event's subject.
  [[nodiscard]] bool matches(const std::vector<std::string>& names) const;
};

/// Returns the hooks in the order of the sources. What cannot be used is left out with a warning,
/// or for PreToolUse is a ConfigError.
std::vector<Hook> parse_hooks(const std::vector<HookSource>& sources,
                              std::vector<std::string>& warnings);

}  // namespace raider
