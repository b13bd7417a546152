#pragma once

#include <string>
#include <vector>

#include "common/render/terminal.h"

namespace raider {

/// The lines of a Markdown table as rows with aligned columns; cells wrap to fit the window.
/// Empty if the lines are no table, or if it has too many columns for the window.
std::string lay_out_table(const std::vector<std::string>& lines, const Terminal& terminal);

}  // namespace raider
