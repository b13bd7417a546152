#pragma once

#include <functional>

#include "config/settings.h"
#include "core/event_loop.h"

namespace raider {

/// Picks what the command line asks for, and does it.
Exit dispatch(const Arguments& arguments);

/// Loads the settings of a command that starts no run, and prints their warnings.
Settings load_settings_and_warn(const Options& options, Keys keys);

/// Runs `body` with the signals taken over, and ends all that it starts before raider dies of one.
Exit under_control(const std::function<Exit(EventLoop&)>& body);

}  // namespace raider
