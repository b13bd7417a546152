#pragma once

#include "config/settings.h"
#include "loop/control.h"

namespace raider {

/// raider --rpc: commands on stdin, canonical events on stdout, until the input ends.
Exit run_rpc(Control& control, const Options& options, const Settings& settings);

}  // namespace raider
