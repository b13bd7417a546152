#pragma once

#include <string>

#include "grep_query.h"

namespace raider {

/// Searches the files at or below `start` and returns the report.
std::string grep(const CallContext& context, const std::string& start, const GrepQuery& query);

}  // namespace raider
