#pragma once

#include "config/settings.h"
#include "core/event_loop.h"

namespace raider {

/// One prompt and one run. Nobody is asked, unless there is a --permission-channel.
Exit run_one_shot(EventLoop& event_loop, const Options& options, Settings& settings);

}  // namespace raider
