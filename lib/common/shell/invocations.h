#pragma once

#include <vector>

#include "common/shell/script.h"

namespace raider {

/// Everything that a script may start, for the rules that forbid: rather too much than too little.
struct Invocations {
  /// Each as a program and its arguments; also those behind `env`, `xargs`, `sh -c` and the like.
  std::vector<std::vector<ShellWord>> known;
  /// The command also starts something whose name cannot be told.
  bool has_unknown = false;
};

Invocations invocations_of(const Script& script);

/// Tells whether the program runs the command among its arguments, as `env` and `sudo` do.
bool is_wrapper(std::string_view name);

}  // namespace raider
