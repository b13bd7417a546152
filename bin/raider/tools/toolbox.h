#pragma once

#include <string>
#include <vector>

#include "config/settings.h"
#include "tools/tool.h"

namespace raider {

/// The tools of a run, in the order in which the model is offered them.
class Toolbox {
 public:
  /// Has each of the user's executables describe itself. A broken one that was named with --tool
  /// is a UsageError; one in a folder is left out with a warning.
  static Toolbox discover(const Settings& settings);

  [[nodiscard]] const std::vector<Tool>& all() const { return tools_; }
  /// Also those that are not offered.
  [[nodiscard]] const std::vector<Tool>& known() const { return tools_; }
  [[nodiscard]] const Tool* find(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  void add(Tool tool);
  void add_folder(const std::string& folder);

  std::vector<Tool> tools_;
};

}  // namespace raider
