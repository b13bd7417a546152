#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"
#include "input/input.h"

namespace raider {

/// What the driver last said of itself.
struct Status {
  std::string engine;
  std::string model;
  std::string mode;
  std::string root;
  std::string session;
  std::vector<std::string> packs;
  std::vector<std::string> providers;
  std::vector<std::string> memory_files;
  std::vector<std::string> untrusted;
  /// With their slashes.
  std::vector<Completion> commands;
  Json todos;

  static Status from(const Json& report);

  [[nodiscard]] std::string banner(const Terminal& terminal) const;
  /// Commands at the start of a line, and paths below the root after an "@".
  [[nodiscard]] std::vector<Completion> complete(std::string_view before_cursor) const;
};

}  // namespace raider
