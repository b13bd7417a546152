#pragma once

#include "folder.h"
#include "objects.h"

namespace raider {

struct Listing {
  /// Without ids.
  Tree tree;
  /// Where the walk did not go: what git ignores, and folders that cannot be read.
  Names skipped;

  [[nodiscard]] bool skips(std::string path) const;
};

/// All that is recordable below `root`, submodules too, less `skipped` and what git ignores.
/// With `asks_git` off, only a repository below the root ignores anything.
Listing list_files(Folder& root, bool asks_git, Names skipped = {});

/// Sets the id, from `known` if the stamp is the same. It stays empty for what is too large or
/// cannot be read. With `keeper`, the content is then in there.
void identify(Folder& root, const std::string& path, Entry& entry, const Entry& known = {},
              Objects* keeper = nullptr);

/// Identifies a whole tree, and stores up to `limit` bytes of what is not among `lent`. The rest
/// stays unread. Returns whether it learnt anything that is not in `known`.
bool keep_contents(Folder& root, Tree& tree, const Tree& known, const Names& lent, Objects& keeper,
                   std::size_t limit = SIZE_MAX);

/// How the root differs from `before`. A path that is in neither tree is not looked at.
Changes changes_since(Folder& root, const Tree& before, Tree listed);

}  // namespace raider
