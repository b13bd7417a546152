#pragma once

#include <fmt/core.h>

#include <concepts>
#include <string>
#include <string_view>

namespace raider {

/// Gives "1 tool" or "2 tools".
template <std::integral Number>
std::string counted(Number count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace raider
