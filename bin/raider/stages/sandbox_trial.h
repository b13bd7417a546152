#pragma once

#include <string>

namespace raider {

/// Says why bubblewrap cannot be used where the tools run, with a hint, or returns nothing if it
/// can. `tool_runner` is that of the option, and may be empty.
std::string bubblewrap_problem(const std::string& tool_runner);

}  // namespace raider
