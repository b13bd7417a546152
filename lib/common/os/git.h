#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/os/capture.h"

namespace raider {

/// Runs git in a directory. Hooks and fsmonitor are off, and a plain folder that is dressed up as a
/// repository is refused: an edit or a clone could have planted them, with commands in the config.
struct Git {
  std::string directory;
  std::map<std::string, std::optional<std::string>> environment;

  [[nodiscard]] Captured attempt(const std::vector<std::string>& arguments,
                                 std::string_view input = {}) const;
  /// Runs git and returns its stdout without the final newline. Throws an Error with what git said.
  std::string run(const std::vector<std::string>& arguments, std::string_view input = {}) const;
  /// Lists the files below the directory that came with the repository, those of submodules too,
  /// relative to it. Gives no value outside a repository, or if git cannot tell.
  [[nodiscard]] std::optional<std::set<std::string>> tracked_files() const;
};

}  // namespace raider
