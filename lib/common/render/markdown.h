#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/render/terminal.h"

namespace raider {

/// Renders Markdown while it arrives. What it returns are rows, each with its newline.
///
/// It goes line by line, because a row that has scrolled cannot be taken back; only a table waits
/// for its end. A CommonMark parser such as md4c needs the whole document.
class Markdown {
 public:
  /// Any text; gives the rows that are now final.
  std::string add(std::string_view bytes, const Terminal& terminal);
  /// How the rest looks so far.
  [[nodiscard]] std::string unfinished(const Terminal& terminal) const;
  /// Gives the rest, and is then ready for another text.
  std::string finish(const Terminal& terminal);

 private:
  std::string take_line(std::string_view line, const Terminal& terminal);
  std::string take_code(std::string_view line, const Terminal& terminal);
  std::string end_table(const Terminal& terminal);

  /// All but the line that is arriving.
  struct Blocks {
    /// The backticks or tildes that opened the code block that we are in.
    std::string fence;
    bool is_diff = false;
    std::vector<std::string> table;
    bool has_begun = false;
    bool owes_blank_line = false;
  };

  Blocks blocks_;
  std::string line_;
};

/// The colour of a line of a unified diff.
Tone diff_tone(std::string_view line);

}  // namespace raider
