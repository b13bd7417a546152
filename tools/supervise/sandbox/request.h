#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// What a call may touch, from its `sandbox` and its context. Paths and globs are absolute.
struct SandboxRequest {
  std::string root;
  /// This is the project itself where `root` is a worktree or a copy.
  std::string project;
  std::string home;
  std::string state_directory;
  std::vector<std::string> writable;
  /// These globs name what cannot be read, and what cannot be changed.
  std::vector<std::string> hidden;
  std::vector<std::string> read_only;
  /// These globs name the well-known secret files that can be read after all.
  std::vector<std::string> lifted;

  static SandboxRequest from(const Json& sandbox, const Json& context, std::string state_directory);
  [[nodiscard]] bool may_write(const std::string& path) const;
};

}  // namespace raider
