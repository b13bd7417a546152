#pragma once

#include <string>
#include <vector>

#include "core/mode.h"
#include "policy/rule.h"

namespace raider {

/// All that decides about a call. Paths are real.
struct Policy {
  Mode mode = Mode::standard;
  std::string mode_source;
  std::vector<Rule> rules;
  /// Why each of the other rules is void.
  std::vector<std::string> ignored;

  /// The project's, or a worktree's.
  std::string root;
  std::string project;
  std::string repository;
  std::string home;
  std::vector<std::string> additional_directories;
  /// A path outside the roots asks, as in Claude Code, instead of being refused.
  bool asks_outside = false;

  Sandbox sandbox = Sandbox::off;
  /// This is set in a subagent that may only look.
  bool is_read_only = false;

  /// Throws ConfigError for a deny rule that does not parse.
  static Policy from(const Settings& settings, const RuleParser& rule_parser);
  [[nodiscard]] Json to_json() const;
  static Policy from_json(const Json& json);

  /// The active one first.
  [[nodiscard]] std::vector<std::string> roots() const;
  [[nodiscard]] bool holds(const std::string& real_path) const;
  [[nodiscard]] bool is_in_worktree() const { return root != project; }
};

}  // namespace raider
