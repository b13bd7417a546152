#pragma once

#include "folder.h"
#include "objects.h"

namespace raider {

/// Sets the id, from `known` if the stamp is the same. It stays empty for what is too large or
/// cannot be read. With `keeper`, the content is then in there.
void identify(Folder& root, const std::string& path, Entry& entry, const Entry& known = {},
              Objects* keeper = nullptr);

/// Identifies a whole tree, and stores up to `limit` bytes of what git does not have. The rest
/// stays unread. Returns whether it learnt anything that is not in `known`.
bool keep_contents(Folder& root, Tree& tree, const Tree& known, const Staged& staged,
                   Objects& keeper, std::size_t limit = SIZE_MAX);

/// How the root differs from `before`. A path that is in neither tree is not looked at.
Changes changes_since(Folder& root, const Tree& before, const Tree& listed);

}  // namespace raider
