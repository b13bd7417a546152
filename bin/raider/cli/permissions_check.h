#pragma once

#include "config/settings.h"
#include "policy/call.h"
#include "project/tools/toolbox.h"

namespace raider {

/// The files of this machine.
Disk local_disk();

/// `raider permissions check TOOL ARGUMENTS_JSON`: prints what the call would meet, and why.
Exit run_permissions_check(const Options& options, const Settings& settings, const Toolbox& tools);

}  // namespace raider
