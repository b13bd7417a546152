#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raider {

struct ShellWord {
  /// Holds the word as it was written.
  std::string source;
  /// Holds the word without its quotes. Each expansion is one `unknown` character.
  std::string value;
  bool is_quoted = false;
  /// It has a variable, a substitution or braces, so only running it tells its value.
  bool is_computed = false;
  /// The word has an unquoted `*`, `?` or `[...]`.
  bool is_glob = false;

  static constexpr char unknown = '\x01';

  [[nodiscard]] bool is_literal() const { return !is_computed && !is_glob; }
  [[nodiscard]] bool is_assignment() const;
};

struct SimpleCommand {
  /// Leading assignments included, reserved words and redirections not.
  std::vector<ShellWord> words;
  /// Holds the command's `< FILE` redirections, as they were written.
  std::vector<std::string> inputs;

  [[nodiscard]] std::vector<std::string> values() const;
};

/// What can be told of a bash command line without running it.
struct Script {
  /// Holds all commands, also those inside substitutions, loops and here-documents.
  std::vector<SimpleCommand> commands;
  /// Why it can do more than run `commands` as they stand, such as "a substitution"; or empty.
  std::string opaque;
  /// False if reading stopped early, so that `commands` may lack some.
  bool is_complete = true;
};

/// Takes time linear in the text. Whatever it does not know makes the script opaque.
Script parse_shell(std::string_view text);

}  // namespace raider
