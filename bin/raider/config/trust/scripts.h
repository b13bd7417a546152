#pragma once

#include "config/settings.h"

namespace raider {

/// The scripts of the repository that hooks or a server name, each with the digest of its content:
/// to trust `./check.sh` is to trust what it says.
struct Scripts {
  /// Holds the scripts whose names stand anywhere in a command as plain words.
  Json plain = Json::object();
  /// Holds the `plain` scripts, and all that reading the command as a shell does finds too.
  Json all = Json::object();

  /// Each handler has a `command`, and may have `args` and a `cwd`.
  static Scripts of(const std::vector<Json>& handlers, const Settings& settings);
};

}  // namespace raider
