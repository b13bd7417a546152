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

/// Of the entry itself, not of a symlink's target. DT_UNKNOWN, with errno set, if there is none.
unsigned char entry_type(const std::string& path);

/// In no order, without "." and "..". Empty, with errno set, if it cannot be listed.
std::optional<std::vector<DirectoryEntry>> entries_of(const std::string& path);

}  // namespace raider
