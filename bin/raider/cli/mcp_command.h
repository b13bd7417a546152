#pragma once

#include "config/settings.h"
#include "core/event_loop.h"

namespace raider {

/// `raider mcp list` starts the servers that a run would start, and prints their states.
Exit run_mcp_list(EventLoop& event_loop, const Options& options, const Settings& settings);

/// `raider mcp login` and `logout` become raider-mcp, which gets the configured servers.
[[noreturn]] void hand_over_to_mcp_login(const Arguments& arguments);

}  // namespace raider
