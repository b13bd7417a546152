#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/settings.h"
#include "core/tool.h"

namespace raider {

/// A kind of subagent: a Markdown file whose body is its instructions.
struct AgentType {
  std::string name;
  std::string description;
  std::string body;
  std::string path;
  /// Absent for all of its caller's.
  std::optional<std::vector<std::string>> tools;
  std::vector<std::string> disallowed_tools;
  std::string model;
  std::vector<std::string> skills;
  bool is_isolated = false;
  /// The policy refuses it every change.
  bool is_read_only = false;

  /// Names those of its caller's tools that an agent of this type gets.
  [[nodiscard]] std::vector<std::string> pick_from(const std::vector<Tool>& callers,
                                                   bool may_delegate) const;
};

/// The first of a name wins; the built-in ones come last.
std::vector<AgentType> find_agent_types(const Settings& settings,
                                        std::vector<std::string>& warnings);

/// The model for an agent's or skill's `model`; the run's own where that means nothing here.
std::string model_for(const std::string& wish, const Settings& settings);

}  // namespace raider
