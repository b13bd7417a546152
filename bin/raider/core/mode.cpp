#include "core/mode.h"

#include <algorithm>
#include <array>

#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::array<std::string_view, 5> names{"plan", "default", "acceptEdits", "auto",
                                                "bypassPermissions"};

}  // namespace

std::string_view name_of(Mode mode) { return names.at(static_cast<std::size_t>(mode)); }

std::optional<Mode> mode_named(std::string_view name) {
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Mode>(found - names.begin());
}

std::string mode_names() { return join({names.begin(), names.end()}, ", "); }

}  // namespace raider
