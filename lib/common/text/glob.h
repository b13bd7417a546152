#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace raider {

/// A pattern for a whole path. `*` and `?` stay within one name, `**` crosses slashes, `**/` also
/// stands for no directory at all; `[a-z]`, `[!x]`, `{a,b}` and `\` are as in a shell. A leading
/// dot is not special, and a bracket or brace that is never closed stands for itself.
///
/// Matching takes at most the length of the path times that of the pattern.
class Glob {
 public:
  enum class Syntax {
    full,
    gitignore,  ///< no braces, and `**` crosses slashes only as a whole name
    wildcards,  ///< only `*`, `?` and `**`
  };

  explicit Glob(std::string_view pattern, Syntax syntax = Syntax::full);

  /// A pattern in the full syntax that matches just `text`.
  static std::string escape(std::string_view text);

  [[nodiscard]] bool matches(std::string_view path) const;
  /// Whether some path that starts with `prefix` could match: for pruning a walk.
  [[nodiscard]] bool could_match_from(std::string_view prefix) const;

 private:
  class Compiler;

  /// One state of the automaton. It goes on to the next state unless said otherwise.
  struct Step {
    enum class Kind { one, name_star, path_star, fork, jump };
    Kind kind;
    /// Of `one`: the characters that it takes, or with `negated` all others but a slash.
    std::vector<std::pair<char32_t, char32_t>> ranges;
    bool negated = false;
    /// Where a `jump` goes, and where a `fork` may go as well.
    std::size_t target = 0;

    [[nodiscard]] bool takes(char32_t character) const;
  };

  /// Which states are reached after `text`; the one past the last step accepts.
  [[nodiscard]] std::string states_after(std::string_view text) const;

  [[nodiscard]] std::string longest_literal() const;

  std::vector<Step> steps_;
  /// What every match starts with, ends with and holds, which settles most paths at once.
  std::string prefix_;
  std::string suffix_;
  std::string infix_;
};

}  // namespace raider
