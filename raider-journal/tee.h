#pragma once

#include <optional>
#include <string>

#include "common/json/json.h"
#include "common/os/error.h"

namespace raider {

struct TeeSettings {
  /// The root is an absolute path.
  std::string root;
  bool resumes = false;
  /// The session to resume; without one, the newest.
  std::optional<std::string> reference;
  std::optional<int> status_fd;
  /// Further fields for `session.created`.
  Json facts;
};

/// Records stdin in a session and copies it to stdout, to the end of input.
Exit tee(const TeeSettings& settings);

}  // namespace raider
