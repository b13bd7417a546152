#pragma once

#include "objects.h"

namespace raider {

/// Stores the listing of a whole tree, without what git ignores, and returns the id of an object
/// that names its parts. Where a part ends depends only on the path there, so two listings of
/// nearly the same tree share nearly all their parts.
std::string store_in_parts(const Tree& tree, const Objects& objects);

/// Returns the ids of the parts, each of which `parse_tree` reads.
std::vector<std::string> parts_of(const std::string& id, const Objects& objects);

}  // namespace raider
