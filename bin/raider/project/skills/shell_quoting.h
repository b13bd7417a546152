#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raider {

/// The letters, digits and underscores at the start of `text`.
std::string_view leading_name(std::string_view text);

/// Appends `words` to the unfinished `command`, so that bash takes them as data in whatever quotes
/// are open there. Throws an Error where that cannot be made sure.
void append_as_data(std::string& command, const std::vector<std::string>& words);

/// Appends a path of raider's own as `append_as_data` would, but it may also name the program.
void append_path(std::string& command, const std::string& path);

}  // namespace raider
