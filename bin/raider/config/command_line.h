#pragma once

#include "config/entry.h"
#include "config/options/options.h"

namespace raider {

/// Appends the entries of RAIDER_ENGINE and its kin, of -o and of the flags. Throws UsageError.
void read_command_line(const Options& options, Entries& entries,
                       std::vector<std::string>& warnings);

}  // namespace raider
