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

/// A small model makes up the folder of a file, such as /home/user, and no error gets it to stop.
/// Where the folder of an absolute path does not exist, but the end of that path is a file in
/// `root`, the call gets that file instead. Returns a remark that says so, or nothing.
std::string mend_made_up_paths(ToolCall& call, const Tool& tool, const std::string& root);

}  // namespace raider
