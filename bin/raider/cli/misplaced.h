#pragma once

#include "cli/subcommand.h"

namespace raider {

/// Throws UsageError for an option that the subcommand would leave without effect.
void refuse_misplaced_options(Subcommand subcommand, const Options& options);

}  // namespace raider
