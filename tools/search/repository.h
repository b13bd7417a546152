#pragma once

#include <string>
#include <vector>

namespace raider {

// These ask git, and go without its answer where it is missing or refuses the repository.

/// The paths of the ignore files that hold for the whole repository at `top`: the user's global
/// one, then info/exclude.
std::vector<std::string> ignore_files_of(const std::string& top);

/// The absolute paths below `directory` that git tracks although an ignore pattern names them.
std::vector<std::string> tracked_but_ignored(const std::string& directory);

}  // namespace raider
