#pragma once

#include <string>
#include <vector>

#include "config/settings.h"

namespace raider {

/// The same bytes from run to run, so that a provider's cache can hold it.
std::string system_prompt(const Options& options, const Settings& settings,
                          const std::vector<std::string>& tool_names);

}  // namespace raider
