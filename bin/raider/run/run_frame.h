#pragma once

#include <functional>

#include "run/run.h"
#include "run/tool_round.h"

namespace raider {

/// Announces a run, gives `body` the chance to finish it, ends whatever that leaves in flight,
/// and reports the outcome.
Outcome in_run(Conversation& conversation, ToolRound& round, const std::string& model,
               Ending ending, const std::function<Outcome()>& body);

}  // namespace raider
