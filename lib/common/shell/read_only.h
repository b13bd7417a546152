#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/shell/script.h"

namespace raider {

/// Which files a command shows the content of, given a path.
enum class Reach {
  none,
  named,       ///< that file
  visible,     ///< also all below it whose names start with no dot
  all,         ///< also all below it
  tracked,     ///< also all that git tracks there
  history,     ///< also all that it has tracked
  git_config,  ///< the config of its repository
};

/// What a command of the read-only list looks at.
struct Reading {
  /// Whatever among its arguments may be a path.
  std::vector<std::string> paths;
  /// Its first operand may be missing from `paths`.
  bool has_pattern = false;
  Reach reach = Reach::named;
  /// It would follow the symlinks in a folder, so it may be given only files.
  bool takes_no_folder = false;
  /// Its one path is where the commands after it may run.
  bool changes_folder = false;

  /// Whether it shows the content of the files in a folder that it is given, or runs in.
  [[nodiscard]] bool descends() const { return reach >= Reach::visible && reach <= Reach::history; }
};

bool is_on_read_only_list(std::string_view program);

/// Whether the program is on the list, and its words are plain or simple globs.
bool may_be_read_only(const SimpleCommand& command);

/// Empty unless these words, with their globs expanded, only read.
std::optional<Reading> reading_of(const std::vector<std::string>& words);

}  // namespace raider
