#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/settings.h"
#include "core/tool.h"

namespace raider {

/// The tools that exist, and those of them that the model is offered, in its order.
class Toolbox {
 public:
  /// Has each of the user's executables describe itself. A broken one that was named with --tool
  /// is a UsageError, as is an unknown name in --tools; one in a folder is left out with a warning.
  static Toolbox discover(const Options& options, const Settings& settings);
  /// A subagent makes its Toolbox from its caller's `state_for_subagent`.
  static Toolbox inherited(const Json& state, const std::vector<std::string>& offered);
  [[nodiscard]] Json state_for_subagent() const;

  /// Offers the tools without a group, those of `groups` and the `remote` ones, or exactly those
  /// of --tools. Pointers to tools end here.
  void select(const std::vector<std::string>& groups, const std::vector<Tool>& remote = {});
  /// A copy that offers every group, for a command that looks at one tool.
  [[nodiscard]] Toolbox with_all() const;
  /// Puts `text` after the description of the offered tool that has this role.
  void extend_description(std::string_view role, const std::string& text);

  [[nodiscard]] const std::vector<Tool>& all() const { return offered_; }
  [[nodiscard]] const Tool* find(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names() const;
  /// Also those that are not offered.
  [[nodiscard]] const std::vector<Tool>& known() const { return known_; }

 private:
  std::vector<Tool> known_;
  std::vector<Tool> offered_;
  std::optional<std::vector<std::string>> only_;
};

/// The result is null if none of the tools has this role.
const Tool* with_role(const std::vector<Tool>& tools, std::string_view role);

}  // namespace raider
