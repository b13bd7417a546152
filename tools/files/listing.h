#pragma once

#include <string>

#include "common/tool/call.h"

namespace raider {

/// The sorted names in a directory, one a line, as many as fit into a result.
std::string listing_of(const std::string& path, const CallContext& context);

}  // namespace raider
