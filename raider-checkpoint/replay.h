#pragma once

#include "common/raider/program.h"

namespace raider {

/// Runs a recorded session again in a copy, through `raider --rpc` with these options, and fails
/// at the first call that turns out differently.
Exit replay(const std::string& root, const std::string& id, const Arguments& driver_options);

}  // namespace raider
