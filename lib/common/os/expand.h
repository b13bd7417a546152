#pragma once

#include <string>
#include <vector>

namespace raider {

/// What a shell in `folder` makes of a word with `*` and `?`: the paths that exist, sorted, and
/// relative if the word is. Throws an Error where that takes more than 20,000 names to find out.
std::vector<std::string> expand_glob(const std::string& folder, const std::string& word);

}  // namespace raider
