// Reads the text of a git config line by line.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace raider {

/// Returns the key of a line in lower case, and its value.
std::pair<std::string, std::string> setting_in(std::string_view line);

/// Returns a git config without its passwords and tokens.
std::string without_logins(const std::string& config);

/// Returns those lines of a config that are known to name no command and no other place.
std::string inert_part(const std::string& config, const std::string& git_folder);

}  // namespace raider
