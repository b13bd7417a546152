#pragma once

#include "folder.h"

namespace raider {

/// Drops the removal of folders that hold something else by now. Returns the paths that cannot be
/// changed: such a folder is where a file belongs, or a file is where a parent belongs.
std::vector<std::string> settle_folders(Folder& root, Changes& changes);

/// Turns `changes.before`, which is what the root has now, into `changes.after`.
void apply(Folder& root, const Changes& changes,
           const std::function<std::string(const std::string& id)>& content_of);

}  // namespace raider
