#include "core/mode.h"

#include <algorithm>
#include <array>
#include <span>

#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::array<std::string_view, 6> names{"plan", "default",   "acceptEdits",
                                                "auto", "sandboxed", "bypassPermissions"};

constexpr std::array<std::string_view, 3> sandbox_names{"off", "on", "read-only"};

template <class Enum>
std::optional<Enum> named(std::span<const std::string_view> table, std::string_view name) {
  const auto found = std::ranges::find(table, name);
  if (found == table.end()) return std::nullopt;
  return static_cast<Enum>(found - table.begin());
}

}  // namespace

std::string_view name_of(Mode mode) { return names.at(static_cast<std::size_t>(mode)); }

std::optional<Mode> mode_named(std::string_view name) { return named<Mode>(names, name); }

std::string mode_names() { return join({names.begin(), names.end()}, ", "); }

std::string_view name_of(Sandbox sandbox) {
  return sandbox_names.at(static_cast<std::size_t>(sandbox));
}

std::optional<Sandbox> sandbox_named(std::string_view name) {
  return named<Sandbox>(sandbox_names, name);
}

}  // namespace raider
