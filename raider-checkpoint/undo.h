#pragma once

#include <string>
#include <vector>

#include "common/error.h"

namespace raider {

/// Takes back the newest checkpoint, or that of `id`, or the newest of that session that still
/// stands, and prints what it did. Throws an Error, with nothing changed, if a file is in the way.
Exit undo(const std::string& root, const std::string& id, bool is_dry_run);

/// The first few, quoted, for a message.
std::string some_of(const std::vector<std::string>& paths);

}  // namespace raider
