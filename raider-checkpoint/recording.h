#pragma once

#include "listing.h"
#include "store.h"

namespace raider {

/// A checkpoint in the making. It is told of each change before that happens.
class Recording {
 public:
  using Warn = std::function<void(const std::string&)>;

  /// In a git work tree this takes the snapshot.
  Recording(const std::string& root, std::string session, const Warn& warn);

  /// `path` is absolute or starts at the root.
  void before_change_of(const std::string& path);
  void before_any_change() { may_change_anything_ = true; }
  /// Between these times, in seconds since the epoch, the run did nothing.
  void note_pause(double from, double to) { pauses_.emplace_back(from, to); }

  /// Empty if nothing has changed.
  std::optional<Checkpoint> finish();

 private:
  void take_snapshot();
  [[nodiscard]] Changes find_changes();
  void omit_moved_in(Changes& changes);
  void omit_foreign(Changes& changes);
  [[nodiscard]] bool is_foreign(const Entry& entry) const;

  Folder root_;
  Repository repository_;
  Store store_;
  Checkpoint checkpoint_;
  double started_;
  Listing snapshot_;
  /// How the paths that were named used to be.
  Tree named_;
  std::vector<std::pair<double, double>> pauses_;
  bool may_change_anything_ = false;
};

}  // namespace raider
