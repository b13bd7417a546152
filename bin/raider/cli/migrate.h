#pragma once

#include "common/os/error.h"
#include "config/options/options.h"

namespace raider {

/// `raider config migrate`. It needs no Settings, so a broken home file does not stop it.
Exit run_config_migrate(const Options& options);

}  // namespace raider
