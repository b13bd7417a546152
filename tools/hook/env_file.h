#pragma once

#include <string>

#include "common/json/json.h"

namespace raider {

/// Has bash read `script`, the text of the hooks' $CLAUDE_ENV_FILE, and returns the variables that
/// it changed; null stands for one that it unset. Throws an Error if the script ends the shell.
Json variables_set_by(const std::string& script);

}  // namespace raider
