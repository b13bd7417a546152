#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/os/error.h"

namespace raider {

struct UndoRequest {
  /// Names a checkpoint, or a session for its newest run that still stands. None is the newest.
  std::string id;
  /// Takes back all runs of that session from this time on, in seconds since the epoch.
  std::optional<double> since;
  /// Takes back only these paths, which are absolute or start at the root.
  std::vector<std::string> paths;
  /// What to do with files that only the time ties to the run: "take", "leave", or "stop" with
  /// the question on stdout and Exit::locked. By default a terminal is asked, and else they go.
  std::string by_time;
  bool is_partial = false;
  bool is_dry_run = false;
};

/// Takes back changes and prints what it did. Throws an Error, with nothing changed, if a file has
/// changed since or cannot be restored.
Exit undo(const std::string& root, const UndoRequest& request);

/// Prints a file as it was before that checkpoint changed it. `path` is absolute or starts at the
/// root.
void print_earlier_file(const std::string& root, const std::string& id, const std::string& path);

/// Returns a git diff of the files that a session has changed, from before it to now.
std::string diff_of_session(const std::string& root, const std::string& session);

}  // namespace raider
