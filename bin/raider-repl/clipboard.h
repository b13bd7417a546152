#pragma once

#include <string>

#include "screen.h"

namespace raider {

/// Puts a text on the clipboard, and says which way it took. Throws an Error if there is none.
std::string copy_to_clipboard(const std::string& text, Screen& screen);

}  // namespace raider
