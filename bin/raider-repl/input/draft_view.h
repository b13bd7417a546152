#pragma once

#include <string>
#include <string_view>

#include "common/render/live_area.h"

namespace raider {

/// The text being edited behind its prompt, with the cursor at byte `point`. Of a text taller than
/// half the window, the rows around the cursor.
Frame view_draft(const std::string& prompt, std::string_view text, std::size_t point,
                 const Terminal& terminal);

}  // namespace raider
