#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/text/patch.h"

namespace raider {

/// The text after a patch's changes, each of which goes to the first place after the one before
/// where its lines are, as `folded` compares them. All other lines keep their bytes. Throws an
/// Error with the nearest lines for a hunk that has no such place.
std::string apply_hunks(std::string_view text, const std::vector<Hunk>& hunks);

}  // namespace raider
