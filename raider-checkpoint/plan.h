#pragma once

#include "restore.h"
#include "store.h"

namespace raider {

/// The changes of several checkpoints, as if they were one.
struct Recorded {
  Changes changes;
  /// Someone else changed these between two of the runs.
  Names changed_between;
  bool left_running = false;

  /// `checkpoints` are newest first.
  static Recorded of(const Store& store, const std::vector<Checkpoint>& checkpoints);
};

/// Which of the recorded changes an undo is to take back.
struct Selection {
  /// These are paths from the root, each with all that is below it. None means all.
  std::vector<std::string> paths;
  /// Leaves the files that only the time ties to the run.
  bool leaves_by_time = false;
  /// Goes on without what cannot be restored. What commands made then stays too, since it may hold
  /// the last copy.
  bool is_partial = false;
};

/// What an undo would do, from how things are now. It may be carried out only if there is no
/// conflict and nothing is lost.
struct Plan {
  Changes changes;
  Moves moves;
  /// These have changed since the run.
  std::vector<std::string> conflicts;
  /// Their old content was not kept, or their present content cannot be.
  std::vector<std::string> lost;
  /// These stay as they are, and are in nobody's way: ignored files and logs that have changed
  /// since, and what a partial undo leaves.
  std::vector<std::string> left;
  /// Only the time ties these changes to the run.
  std::vector<std::string> by_time;

  /// Changes nothing. Throws a UsageError for a selected path of which nothing is recorded.
  static Plan make(Folder& root, const Recorded& recorded, const Selection& selection,
                   const Objects& objects);
};

}  // namespace raider
