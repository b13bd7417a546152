#pragma once

#include <string>
#include <vector>

#include "common/os/error.h"

namespace raider {

/// Returns the names of the commands, and those of the manual's pages without "raider-".
std::vector<std::string> help_topics();

/// Prints a command's help, or becomes man(1) for a page. Any other word gets the general help.
Exit show_help(const std::string& topic);

}  // namespace raider
