#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/shell/script.h"

namespace raider {

/// What a command of the read-only list looks at.
struct Reading {
  /// Whatever among its arguments may be a path.
  std::vector<std::string> paths;
  /// Its first operand may be missing from `paths`.
  bool has_pattern = false;
  /// It shows the content of the files in a folder that it is given, or runs in.
  bool descends = false;
  /// It would follow the symlinks in a folder, so it may be given only files.
  bool takes_no_folder = false;
  /// Its one path is where the commands after it may run.
  bool changes_folder = false;
};

/// Whether the program is on the list, and its words are plain or simple globs.
bool may_be_read_only(const SimpleCommand& command);

/// Empty unless these words, with their globs expanded, only read.
std::optional<Reading> reading_of(const std::vector<std::string>& words);

}  // namespace raider
