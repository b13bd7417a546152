#pragma once

#include "folder.h"
#include "repository.h"

namespace raider {

struct Listing {
  /// The entries of this tree have no ids.
  Tree tree;
  /// Where the walk did not go: what git ignores, each `.git`, and folders that cannot be read.
  Names skipped;

  [[nodiscard]] bool skips(std::string path) const;
  /// False only if the root holds no path that is neither listed nor skipped. Much quicker than a
  /// new listing.
  [[nodiscard]] bool may_lack_paths_of(Folder& root) const;
};

/// All that is recordable below `root`, submodules too, less `skipped` and what git ignores.
/// With `asks_git` off, only a repository below the root ignores anything. The walk also stays out
/// of what `earlier` skipped, and of its opaque folders, wherever they have been moved.
Listing list_files(Folder& root, bool asks_git, const Listing& earlier = {});

}  // namespace raider
