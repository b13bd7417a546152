#pragma once

#include <string>
#include <vector>

#include "common/render/live_area.h"

namespace raider {

/// One row of a list to choose from: a completion, or an entry of a menu.
struct Choice {
  std::string label;
  std::string detail;
  /// What choosing it gives.
  std::string value;
};

/// The rows around `selected`, which is marked, in at most half the window.
Frame view_choices(const std::vector<Choice>& choices, std::size_t selected,
                   const Terminal& terminal);

/// The row that is `steps` below `selected` in a list whose ends are joined.
std::size_t moved_selection(std::size_t selected, int steps, std::size_t count);

}  // namespace raider
