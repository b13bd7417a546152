#pragma once

#include <string>
#include <string_view>

#include "common/shell/script.h"

namespace raider {

/// Reads the words of a bash text. The commands inside them go to the script.
/// Throws an Error, which names the construct, where it cannot be sure to read as bash does.
class ShellScanner {
 public:
  ShellScanner(std::string_view text, Script& script, int depth)
      : text_(text), script_(script), depth_(depth) {}

  /// The next character, past any line continuation; NUL at the end.
  char peek();
  bool take(std::string_view expected);
  /// Blanks and a comment, but no newline.
  void skip_space();
  /// The rest of the line, and its newline.
  std::string_view take_line();
  [[nodiscard]] bool at_end() const { return at_ >= text_.size(); }
  bool at_word();

  ShellWord word();
  /// Scans what follows `((`.
  void arithmetic();
  void here_document(std::string_view body);

  void make_opaque(std::string_view why);
  void add(SimpleCommand command) { script_.commands.push_back(std::move(command)); }

 private:
  class Nesting;

  char next();
  bool at_process_substitution();
  /// These two say whether the text went on with what they read.
  bool quoted_or_expanded(ShellWord& word);
  bool expanded(ShellWord& word, bool in_quotes);
  void single_quoted(ShellWord& word);
  void ansi_quoted(ShellWord& word);
  void double_quoted(ShellWord& word, char end);
  void dollar(ShellWord& word, bool in_quotes);
  void braced_parameter(bool in_quotes);
  void substitution();
  /// Reads `cat <<'EOF' ... EOF)` behind a quoted `$(` as the text that it is, if that is there.
  bool plain_document(ShellWord& word);
  void backticks(bool in_quotes);

  std::string_view text_;
  Script& script_;
  int depth_;
  std::size_t at_ = 0;
};

/// Reads commands to the end of the text or, if nested, past the `)` that closes them.
void read_commands(ShellScanner& scanner, bool is_nested);

}  // namespace raider
