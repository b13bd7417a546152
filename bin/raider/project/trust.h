#pragma once

#include "common/os/error.h"
#include "config/settings.h"

namespace raider {

/// Trusts the project as it was when `settings` were loaded. They have to be loaded again.
void grant_trust(const Settings& settings);

/// `raider trust`, with --dry-run and --revoke.
Exit run_trust_command(const Options& options, const Settings& settings);

}  // namespace raider
