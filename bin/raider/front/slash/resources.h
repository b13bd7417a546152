#pragma once

#include <string>

#include "run/run.h"

namespace raider {

/// A prompt whose `@SERVER:scheme://path` words attach those MCP resources, where the policy
/// allows reading them unasked.
Prompt with_resources(Conversation& conversation, const std::string& text);

}  // namespace raider
