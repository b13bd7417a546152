#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "input/input.h"

namespace raider {

/// The text being edited behind its prompt, with the cursor at byte `point`. Of a text taller than
/// half the window, the rows around the cursor.
Frame view_draft(const std::string& prompt, std::string_view text, std::size_t point,
                 const Terminal& terminal);

/// The choices of a Tab that could not decide.
Frame view_completions(const std::vector<Completion>& completions, const Terminal& terminal);

}  // namespace raider
