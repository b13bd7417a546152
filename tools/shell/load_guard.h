#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace raider {

/// Throws if the command is heavy and the host is short of memory, or all heavy slots are held.
/// For any other command it reads nothing.
void guard_load(std::string_view command);

/// What is wrong, by the texts of /proc/pressure/memory and /proc/meminfo. Missing figures mean
/// no pressure.
std::optional<std::string> memory_pressure(std::string_view stalls, std::string_view memory);

}  // namespace raider
