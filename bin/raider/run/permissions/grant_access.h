#pragma once

#include "policy/decide.h"
#include "stages/supervisor.h"

namespace raider {

/// Tells the launch what it may touch: its root, its context and its sandbox.
void grant_access(ToolInvocation& invocation, const Policy& policy, const PolicyCall& call,
                  const Decision& decision);

}  // namespace raider
