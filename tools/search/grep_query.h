#pragma once

#include <string>
#include <vector>

#include "common/text/glob.h"
#include "common/tool/call.h"

namespace raider {

/// The arguments of grep, checked.
struct GrepQuery {
  enum class Mode { files, count, content };

  std::string pattern;
  std::vector<Glob> filters;
  Mode mode = Mode::files;
  /// The pattern was no valid regex, and is now one for its plain text.
  bool was_escaped = false;
  bool ignore_case = false;
  bool multiline = false;
  bool numbered = true;
  std::size_t before = 0;
  std::size_t after = 0;
  /// The range of output lines to show.
  std::size_t offset = 0;
  std::size_t limit = 0;

  static GrepQuery from(const ToolArguments& arguments, const std::string& start);

  /// Counts one line more than is shown, which tells whether there are more.
  [[nodiscard]] std::size_t lines_needed() const { return offset + limit + 1; }
};

}  // namespace raider
