#pragma once

#include "attribution.h"
#include "listing.h"

namespace raider {

/// A checkpoint in the making. It is told of each change before that happens.
class Recording {
 public:
  /// In a git work tree this takes the snapshot. `checkpoint` has what is known of the run.
  Recording(const std::string& root, Checkpoint checkpoint, Store::Warn warn);

  /// `path` is absolute or starts at the root.
  void before_change_of(const std::string& path);
  /// `command` is empty for code of which nothing is known.
  void before_any_change(std::string_view command = {});
  void note_pause(double from, double to) { attribution_.note_pause(from, to); }

  /// Returns nothing if nothing has changed.
  std::optional<Checkpoint> finish(bool leaves_processes);

 private:
  void take_snapshot();
  void claim(const Json& claim);
  [[nodiscard]] Changes find_changes();
  void add_moved_out_of_sight(Changes& changes, const Names& skipped);
  void omit_moved_in(Changes& changes);
  void save(const Changes& changes);
  void warn_of_losses(const Changes& changes);

  Folder root_;
  Repository repository_;
  Store::Warn warn_;
  Store store_;
  Checkpoint checkpoint_;
  OpenRun open_run_;
  Attribution attribution_;
  Listing snapshot_;
  /// How the paths that were named used to be.
  Tree named_;
  bool may_change_anything_ = false;
  /// About so many bytes have gone into the store.
  std::size_t added_ = 0;
};

}  // namespace raider
