#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raider {

// ~/.raider_history has an entry on each line, with U+2028 for a line break inside one. It is only
// ever appended to, an entry at a time, so no exit and no second REPL can lose anything.

/// The latest entries, oldest first. Throws an Error.
std::vector<std::string> read_history();

/// Adds an entry to the stored history, and throws an Error if it cannot.
void append_to_history(std::string_view entry);

}  // namespace raider
