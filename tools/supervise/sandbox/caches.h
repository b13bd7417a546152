#pragma once

#include <string>
#include <vector>

#include "sandbox/missing.h"

namespace raider {

/// Returns the real paths of the build tools' caches. A tool cannot make its cache from inside, so
/// an installed one that has none yet gets a placeholder.
std::vector<std::string> find_caches(Placeholders& placeholders);

}  // namespace raider
