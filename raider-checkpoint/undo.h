#pragma once

#include <string>

#include "common/os/error.h"

namespace raider {

/// Takes back the newest checkpoint, or that of `id`, or the newest of that session that still
/// stands, and prints what it did. Throws an Error, with nothing changed, if a file is in the way.
Exit undo(const std::string& root, const std::string& id, bool is_dry_run);

/// A file as it was before that checkpoint changed it. `path` is absolute or starts at the root.
std::string content_before(const std::string& root, const std::string& id, const std::string& path);

}  // namespace raider
