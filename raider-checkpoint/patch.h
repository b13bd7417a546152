#pragma once

#include <optional>

#include "objects.h"

namespace raider {

/// Returns the changes as a git diff. The old contents are in `objects`, the new ones in `root`.
///
/// With a `target`, the diff is as `git apply` wants it there: with its prefix and its kind of
/// hash, and through its clean filters. All other files are compared byte for byte.
std::string patch_of(const Changes& changes, const Objects& objects, Folder& root,
                     const std::optional<Repository>& target);

}  // namespace raider
