#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// Describes the changes of one run, or of one undo.
struct Checkpoint {
  std::string id;
  std::string session;
  /// When the recording began, in seconds since the epoch.
  double time = 0;
  bool is_undo = false;
  /// The checkpoints that this undo took back in full.
  std::vector<std::string> undoes;
  /// Whether it was taken in a git work tree, and so has what commands did.
  bool sees_commands = false;
  /// Whether a person sat at the run. The store gives up the others first.
  bool is_attended = false;
  /// Whether processes of the run were still at work when it ended.
  bool left_running = false;
  /// Whether the recording broke off, so that nobody knows what the run changed.
  bool is_broken = false;
  /// The first of a session has the whole tree before it, and git's HEAD. The tree is the object
  /// `tree_parts` of tree_parts.h or, from release 0.2.0, the listing `tree`.
  std::string tree_parts;
  std::string tree;
  std::string head;
  /// Paths that may have changed, but are not ours to restore.
  std::vector<std::string> omitted;
  /// Files that someone else changed during the run.
  std::vector<std::string> foreign;

  /// These two are not stored in it.
  std::string file;
  bool is_undone = false;

  /// Throws an Error for another format.
  static Checkpoint from(const Json& record);
  [[nodiscard]] Json to_json() const;
};

/// Returns the newest of `all`, or that of the id, or the newest of that session that still stands.
Checkpoint choose_checkpoint(const std::vector<Checkpoint>& all, const std::string& wanted);

/// Returns the checkpoints of a session that still stand and began at `since` or later, newest
/// first. Throws a UsageError if `session` fits several.
std::vector<Checkpoint> standing_since(const std::vector<Checkpoint>& all,
                                       const std::string& session, double since);

}  // namespace raider
