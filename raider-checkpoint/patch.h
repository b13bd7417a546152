#pragma once

#include "folder.h"
#include "objects.h"

namespace raider {

/// The changes as a git diff, byte for byte: no filter or setting has a say. The old contents are
/// in `objects`, the new ones in `root`. Each path gets `prefix`.
std::string patch_of(const Changes& changes, const Objects& objects, Folder& root,
                     const std::string& prefix);

}  // namespace raider
