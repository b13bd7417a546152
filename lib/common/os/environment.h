#pragma once

#include <optional>
#include <string>

namespace raider {

/// A variable that is set to nothing counts as unset.
std::optional<std::string> get_env(const std::string& name);

/// 0, false, no and off (in any case) are false; any other value is true.
bool env_flag(const std::string& name, bool fallback = false);

/// A whole number in that range, with an optional "%"; any other value gives the fallback.
int env_number(const std::string& name, int fallback, int lowest, int highest);

}  // namespace raider
