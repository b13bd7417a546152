#pragma once

#include <sys/stat.h>

#include <string>
#include <string_view>

namespace raider {

/// Gives an existing file new bytes. It keeps its mode, owner, attributes and hard links, and a
/// write that fails leaves `old_bytes`.
void overwrite(const std::string& path, const struct stat& status, std::string_view old_bytes,
               std::string_view new_bytes);

}  // namespace raider
