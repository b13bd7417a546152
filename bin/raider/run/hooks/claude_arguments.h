#pragma once

#include <string>

#include "core/tool.h"

namespace raider {

/// Hooks see a call as Claude Code would have made it. The tool's description says how.
Json to_claude_arguments(const Tool& tool, const Json& arguments, const std::string& root);
Json from_claude_arguments(const Tool& tool, const Json& arguments);

}  // namespace raider
