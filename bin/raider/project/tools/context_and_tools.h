#pragma once

#include <string>
#include <vector>

#include "project/context/context.h"
#include "project/tools/toolbox.h"

namespace raider {

/// The groups of tools that the settings and the context call for.
std::vector<std::string> standing_tool_groups(const Options& options, const Settings& settings,
                                              const Context& context);

/// What a run would start with, for a command that starts none.
struct ContextAndTools {
  ContextAndTools(const Options& options, const Settings& settings);

  const Context context;
  Toolbox tools;
};

}  // namespace raider
