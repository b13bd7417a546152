#pragma once

#include <string>
#include <vector>

#include "config/settings.h"

namespace raider {

/// One selector of `project_tools`.
struct ToolGrant {
  std::string selector;
  std::vector<std::string> tools;
  bool matches = false;
};

/// Reads the selectors of `project_tools`, and throws ConfigError for a wrong one.
std::vector<ToolGrant> tool_grants(const Settings& settings);

/// The tools that some selector names, but none that matches.
std::vector<std::string> withheld_tools(const std::vector<ToolGrant>& grants);

/// Hidden files and an editor's backups in a folder of tools are no tools.
bool may_name_tool(std::string_view file);
void name_tools_without_run_bit(const std::string& folder, Settings& settings);

}  // namespace raider
