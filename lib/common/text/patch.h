#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raider {

/// One change within a file.
struct Hunk {
  struct Line {
    /// ' ' for context, '-' or '+'.
    char mark;
    std::string text;
  };

  /// The texts after "@@": lines that come before the change, such as its class and its function.
  std::vector<std::string> headings;
  std::vector<Line> lines;
  bool is_at_end = false;
};

/// What a patch does to one file.
struct FilePatch {
  enum class Action { add, update, remove };

  Action action;
  std::string path;
  /// Empty unless the file also gets this new path.
  std::string move_to;
  /// An added file has at most one, with '+' lines only.
  std::vector<Hunk> hunks;
};

/// Reads Codex's format, from "*** Begin Patch" to "*** End Patch". Throws an Error that names the
/// line which is wrong. A patch without its last line may have been cut off, and is wrong too.
std::vector<FilePatch> parse_patch(std::string_view text);

}  // namespace raider
