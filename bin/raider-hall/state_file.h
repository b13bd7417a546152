#pragma once

#include <string>

#include "common/json/json.h"

namespace raider {

/// A JSON object with a `version`; null if there is no file. One that is damaged, or from a later
/// release, is an Error, so that nothing overwrites it.
Json read_state(const std::string& path);

/// When this returns, the file survives a power cut.
void write_state(const std::string& path, Json state);
void rename_state(const std::string& from, const std::string& to);

}  // namespace raider
