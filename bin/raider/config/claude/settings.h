#pragma once

#include <string>

#include "config/settings.h"

namespace raider {

/// The entries of Claude Code's user, project and local settings. A file that does not parse may
/// hold a deny rule, so it is a ConfigError.
Entries read_claude_settings(Settings& settings);

/// The object in a JSON file; null if the file is missing or blank. Throws ConfigError.
Json read_json_object(const std::string& path, const Settings& settings);

/// Reads the object in a JSON file that holds no guard, so a problem is a warning and gives null.
Json read_json_or_warn(const std::string& path, Settings& settings);

}  // namespace raider
