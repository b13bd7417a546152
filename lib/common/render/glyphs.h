#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "common/render/terminal.h"

namespace raider {

/// The bytes of the first thing that a person sees as one character (a letter with its accents,
/// a flag, a family), or of one of our colour codes. Not empty unless `text` is.
std::string_view first_glyph(std::string_view text);

/// Colour codes take no room. Terminals disagree on joined emoji; this is the most they need.
std::size_t columns_of(std::string_view text);

/// Text to decide on, in `tone`. Where `plain_text` drops, this spells out: whatever is
/// invisible or moves the cursor, except a newline or tab, becomes a mark such as <U+202E>.
std::string spelled_out(std::string_view bytes, const Terminal& terminal, Tone tone = Tone::plain);

}  // namespace raider
