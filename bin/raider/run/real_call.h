#pragma once

#include "project/tools/toolbox.h"
#include "stages/engine.h"

namespace raider {

/// The call that a model's call stands for, which is what hooks, rules and the journal see: with
/// the tool's own name and fitted arguments, whatever aliases the model used. A call of a deferred
/// tool is taken out of its carrier, and a patch out of a shell command.
///
/// If the arguments do not fit, `invalid` says why. A name that no tool has stays as it is.
ToolCall real_call(const ToolCall& sent, const Toolbox& tools);

}  // namespace raider
