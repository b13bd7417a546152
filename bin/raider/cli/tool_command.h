#pragma once

#include "config/settings.h"
#include "core/event_loop.h"

namespace raider {

/// raider tool: lists the tools. raider tool NAME: runs one with the arguments on stdin. That is
/// the user's own call, so no policy stands in between.
Exit run_tool_command(EventLoop& event_loop, const Options& options, const Settings& settings);

}  // namespace raider
