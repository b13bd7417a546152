#pragma once

#include <string>

#include "config/settings.h"

namespace raider {

/// Saves --claude, --openai and --skills in the project's config file, unless they are in effect
/// without the flag. What cannot be saved is a warning on stderr.
void save_sticky_flags(const Options& options, const Settings& settings);

/// Saves the model for the engine in use, and returns the file. Throws Error.
std::string save_model(const Settings& settings, const std::string& model);

}  // namespace raider
