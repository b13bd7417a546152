#pragma once

#include "common/os/error.h"
#include "config/settings.h"
#include "core/event_loop.h"

namespace raider {

/// `raider models` prints the models of the chosen engine with their windows and prices. If the
/// server gives no list, it warns and prints those of our own data.
Exit run_models(EventLoop& event_loop, const Options& options, const Settings& settings);

}  // namespace raider
