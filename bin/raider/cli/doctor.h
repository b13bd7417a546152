#pragma once

#include "config/settings.h"
#include "core/event_loop.h"

namespace raider {

/// raider doctor: what a run would use and what it would lack. Sends nothing anywhere, and fails
/// only if no run could start.
Exit run_doctor(EventLoop& event_loop, const Options& options, const Settings& settings);

}  // namespace raider
