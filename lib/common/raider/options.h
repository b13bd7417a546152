#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/raider/program.h"

namespace raider {

/// One row of the table that feeds the parser, --help and the completions.
struct Option {
  /// As --help shows it, which also says what it takes:
  /// "--bare", "-m, --model NAME", "--json[=N]" (only after "="), "--export [PATH]" (or next word).
  std::string_view usage;
  /// Empty hides the option.
  std::string_view help;
  /// Gets the value, or "" where there is none.
  std::function<void(const std::string&)> apply;
  /// Whether raider passes the option on to its subagents.
  bool is_inherited = false;

  [[nodiscard]] char letter() const;
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool needs_value() const;
};

struct Words {
  std::vector<std::string> all;
  /// How many stood before the first option, and before a "--".
  std::size_t before_options = 0;
  std::size_t before_dashes = 0;
};

/// Applies the options in their order and returns the other words. Throws UsageError.
Words parse_options(const std::vector<Option>& options, const Arguments& arguments);

/// A line per option, in two columns.
std::string describe_options(const std::vector<Option>& options);

/// `parse_options` for a small program: adds --help, which prints `synopsis` and the table, and
/// --version. Empty if one of those two was answered.
std::optional<Words> parse_or_help(std::string_view synopsis, std::vector<Option> options,
                                   const Arguments& arguments);

/// The usual things for an option to do.
std::function<void(const std::string&)> store(std::string& target);
std::function<void(const std::string&)> append(std::vector<std::string>& target);
std::function<void(const std::string&)> turn_on(bool& target);

}  // namespace raider
