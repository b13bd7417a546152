#pragma once

#include <dirent.h>

#include <optional>
#include <string>
#include <vector>

namespace raider {

struct DirectoryEntry {
  std::string name;
  /// DT_REG, DT_DIR, DT_LNK and so on.
  unsigned char type;
};

/// Returns the type of the entry itself, not of a symlink's target. If there is no entry, it
/// returns DT_UNKNOWN and sets errno.
unsigned char entry_type(const std::string& path);

/// Lists a directory in no order, without "." and "..". If it cannot, it gives no value and sets
/// errno.
std::optional<std::vector<DirectoryEntry>> entries_of(const std::string& path);

}  // namespace raider
