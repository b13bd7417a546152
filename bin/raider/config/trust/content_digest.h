#pragma once

#include <string>

#include "common/json/json.h"

namespace raider {

/// Of a file's bytes. Empty if it cannot be read, or is above 1 MiB: that is a built program rather
/// than a script, and would slow every start.
std::string content_digest(const std::string& path);

/// Each file below `folder`, links followed, with its digest and whether it is executable. Past
/// 5000 entries or 64 MiB the result never recurs.
Json tree_digests(const std::string& folder);

}  // namespace raider
