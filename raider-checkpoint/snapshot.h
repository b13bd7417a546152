#pragma once

#include "objects.h"

namespace raider {

/// Sets the id, from `known` if the stamp is the same. It stays empty for what is too large or
/// cannot be read. With `keeper`, the content is then in there.
void identify(Folder& root, const std::string& path, Entry& entry, const Entry& known = {},
              const Objects* keeper = nullptr);

/// What `keep_contents` has done.
struct Kept {
  /// The objects that the tree relies on, and how many of their bytes are new.
  std::vector<std::string> ids;
  std::size_t added = 0;
  /// The files that found no room, and that git does not ignore.
  std::vector<std::string> left_out;
  /// Whether the tree says anything that `known` does not.
  bool has_learnt = false;
};

/// Identifies a whole tree, and stores what git does not have until that fills `budget` bytes:
/// tracked files first, then the others from the smallest up. What is stored already counts too,
/// so the same files are chosen each time, and the rest is never read.
Kept keep_contents(Folder& root, Tree& tree, const Tree& known, const Staged& staged,
                   const Objects& keeper, std::size_t budget = SIZE_MAX);

/// Returns how the root differs from `before`. A path that is in neither tree is not looked at.
Changes changes_since(Folder& root, const Tree& before, const Tree& listed);

}  // namespace raider
