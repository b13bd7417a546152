#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/os/capture.h"

namespace raider {

/// Runs git in a directory. Hooks and fsmonitor are off: they are files that an edit could have
/// planted, and nobody was asked about running them.
struct Git {
  std::string directory;
  std::map<std::string, std::optional<std::string>> environment;

  [[nodiscard]] Captured attempt(const std::vector<std::string>& arguments,
                                 std::string_view input = {}) const;
  /// Its stdout without the final newline. Throws an Error with what git said.
  std::string run(const std::vector<std::string>& arguments, std::string_view input = {}) const;
};

}  // namespace raider
