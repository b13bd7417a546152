#pragma once

#include <string>

#include "config/settings.h"

namespace raider {

/// Sets the root, the repository, the home, the walk and the files in use. Returns where Claude
/// Code's files would be. Throws UsageError.
ClaudeFiles locate_project(const Options& options, Settings& settings);

/// Chooses the project's layout. `settings.claude` must be settled first.
Layout choose_layout(const Options& options, const Settings& settings);

std::string_view name_of(Layout layout);

/// Empty without a HOME.
std::string home_config_file(const Settings& settings);

}  // namespace raider
