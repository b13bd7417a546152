#pragma once

#include "folder.h"

namespace raider {

/// Maps a path of `Changes::after` to the path of `Changes::before` that has the same object.
using Moves = std::map<std::string, std::string>;

/// Finds what need only be renamed, or given another mode, to turn `before` into `after`.
Moves find_moves(const Changes& changes);

/// Drops the removal of folders that hold something else by now. Returns the paths that cannot be
/// changed: such a folder is where a file belongs, or a file is where a parent belongs.
std::vector<std::string> settle_folders(Folder& root, Changes& changes, const Moves& moves = {});

/// Turns `changes.before`, which is what the root has now, into `changes.after`. `write` puts a
/// file or link in place that no move brings.
void apply(Folder& root, const Changes& changes, const Moves& moves,
           const std::function<void(const std::string& path, const Entry&)>& write);

/// Returns the paths that the moves start from.
Names sources_of(const Moves& moves);

}  // namespace raider
