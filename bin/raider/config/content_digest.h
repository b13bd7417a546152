#pragma once

#include <string>

#include "common/json.h"

namespace raider {

/// Of a file's bytes; empty if it cannot be read. One above 64 MiB gets a digest that never
/// recurs, so a stranger's repository cannot hold up the start with it.
std::string content_digest(const std::string& path);

/// Each file below `folder`, links followed, with its digest and whether it is executable. Past
/// 5000 entries or 64 MiB the result never recurs.
Json tree_digests(const std::string& folder);

}  // namespace raider
