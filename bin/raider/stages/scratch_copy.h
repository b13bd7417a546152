#pragma once

#include <functional>

#include "config/settings.h"

namespace raider {

/// With `Options::work_in`, narrows the permissions so that tools change nothing but that copy.
void switch_to_scratch_copy(const Options& options, Settings& settings);

/// --patch: calls `run` with options for a fresh copy and with stdout going to stderr, then
/// prints the diff.
Exit run_for_patch(const Options& options, const Settings& settings,
                   const std::function<Exit(const Options&)>& run);

}  // namespace raider
