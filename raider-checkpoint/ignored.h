#pragma once

#include "folder.h"

namespace raider {

/// Lists as much of what git ignores as a checkpoint can afford to watch: the `skipped` files of a
/// Listing, and the first entries of each such folder. A folder that is larger, that a build tool
/// fills or that is a repository is an opaque entry. Caches and compiled files are left out.
Tree list_ignored(Folder& root, const Names& skipped);

/// Whether a folder is a cache, which some program makes again by itself.
bool is_cache(Folder& root, const std::string& folder);

}  // namespace raider
