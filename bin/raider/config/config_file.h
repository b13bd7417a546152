#pragma once

#include <string>
#include <vector>

#include "common/text/text.h"
#include "config/entry.h"

namespace raider {

struct ConfigFile {
  enum class Kind { home, project, own_project };

  std::string path;
  /// Messages call the file by this name.
  std::string name;
  /// `own_project` is the legacy file in the home directory: the user's, but not the home file.
  Kind kind;
};

/// Appends the file's entries: the top level, `default:`, then the engines' sections. What is
/// unknown or misplaced is kept as ignored, with a warning. Throws ConfigError.
void read_config_file(const ConfigFile& file, Entries& entries, std::vector<std::string>& warnings);

/// Appends `entry`, whose key is known, in that key's shape: this may take several entries.
/// Throws an Error that names its place.
void add_entry(Entry entry, Entries& entries, std::vector<std::string>& warnings);

/// Appends `entry` as one without effect, and warns of it.
void add_ignored(Entry entry, const std::string& why, Entries& entries,
                 std::vector<std::string>& warnings, const std::string& hint = "");

/// A file of settings, without a BOM; empty if there is none. Throws ConfigError.
std::string read_settings_text(const std::string& path);

}  // namespace raider
