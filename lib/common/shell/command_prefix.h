#pragma once

#include <string>

#include "common/shell/script.h"

namespace raider {

/// Returns the first words of a command that a person would allow once and for all, such as
/// "npm test". It is empty where the rest of the words could do anything, as behind `sh` or `rm`.
std::string prefix_to_allow(const SimpleCommand& command);

}  // namespace raider
