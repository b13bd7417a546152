#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/shell/invocations.h"

namespace raider {

/// Whether a rule is about a call.
enum class Match { no, perhaps, yes };

/// What stands in `Bash(...)`: an exact text, `PREFIX:*`, or a text with `*` in it. `\*` is a star.
class CommandPattern {
 public:
  explicit CommandPattern(std::string_view specifier);

  /// The specifier that matches just `text`.
  static std::string escape(std::string_view text);

  [[nodiscard]] bool matches(std::string_view text) const;
  [[nodiscard]] bool is_exact() const { return pieces_.size() == 1 && !is_prefix_; }
  /// Tells whether the command is as the pattern says, to the letter, which a rule that allows
  /// needs.
  [[nodiscard]] bool covers(const SimpleCommand& command) const;
  /// For a rule that forbids: quotes, the program's folder, options in between, and the order
  /// and grouping of short options do not count.
  [[nodiscard]] Match catches(const Invocations& invocations) const;

 private:
  /// Settles most commands without putting their text together.
  [[nodiscard]] bool may_start_with(std::string_view word) const;
  [[nodiscard]] Match catches(const std::vector<ShellWord>& words) const;
  [[nodiscard]] bool catches_regrouped(const std::vector<ShellWord>& words) const;
  [[nodiscard]] Match catches_arguments(const std::vector<ShellWord>& words) const;

  /// The texts around the stars.
  std::vector<std::string> pieces_{""};
  bool is_prefix_ = false;
  /// The words of `PREFIX:*` or `PREFIX *`.
  std::vector<std::string> leading_words_;
};

}  // namespace raider
