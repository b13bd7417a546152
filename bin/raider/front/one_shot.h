#pragma once

#include "config/settings.h"
#include "loop/control.h"

namespace raider {

/// One prompt, one run, and nobody to ask.
Exit run_one_shot(Control& control, const Options& options, const Settings& settings);

}  // namespace raider
