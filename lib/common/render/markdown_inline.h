#pragma once

#include <string>
#include <string_view>

#include "common/render/terminal.h"

namespace raider {

/// One line of plain text with its code spans, emphasis and links painted. Without colours the
/// marks stay, since nothing else would carry their meaning.
std::string paint_markdown(std::string_view line, const Terminal& terminal,
                           Tone tone = Tone::plain);

}  // namespace raider
