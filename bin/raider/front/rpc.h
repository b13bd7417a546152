#pragma once

#include "config/settings.h"
#include "core/event_loop.h"

namespace raider {

/// raider --rpc: commands on stdin, canonical events on stdout, until the input ends.
Exit run_rpc(EventLoop& event_loop, const Options& options, Settings& settings);

/// Serves commands as `run_rpc` does, in a raider that another one has started as its subagent.
Exit run_subagent(EventLoop& event_loop, const Options& options, Keys keys);

}  // namespace raider
