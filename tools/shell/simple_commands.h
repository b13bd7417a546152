#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raider {

/// The words of each command in a line of shell, without quotes, comments and here-documents.
/// It takes any text and expands nothing, so it is not fit to decide on permissions.
std::vector<std::vector<std::string>> simple_commands(std::string_view line);

}  // namespace raider
