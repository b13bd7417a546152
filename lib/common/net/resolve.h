#pragma once

#include <string>
#include <vector>

namespace raider {

/// All addresses of a host, in the system's order of preference. Throws an Error if there is none
/// within the time.
std::vector<std::string> resolve_host(const std::string& host, double seconds);

}  // namespace raider
