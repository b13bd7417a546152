#pragma once

#include <string>
#include <vector>

#include "common/text/glob.h"
#include "common/tool/call.h"

namespace raider {

struct Found {
  /// The files are real paths, and sorted.
  std::vector<std::string> files;
  /// Files that would be among them but for the context's `excluded`.
  std::size_t excluded = 0;
  /// Directories that could not be listed.
  std::size_t unreadable = 0;
  /// Symlinks, which are not followed.
  std::size_t links = 0;
  /// The files and directories that an ignore pattern left out, sorted.
  std::vector<std::string> ignored;
};

/// The regular files at or below `start` that are tracked or not ignored, and whose path
/// below `start` matches all `filters`. Follows no symlink and enters no .git, .hg or .svn.
Found find_files(const CallContext& context, const std::string& start,
                 const std::vector<Glob>& filters);

/// A glob that a call gave, as seen from `start`. Throws if it points out of that directory.
Glob relative_glob(std::string_view pattern, const std::string& start);

}  // namespace raider
