#pragma once

#include "snapshot.h"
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

  /// Empty if nothing has changed.
  std::optional<Checkpoint> finish();

 private:
  void take_snapshot();
  [[nodiscard]] Changes find_changes();
  void omit_moved_in(Changes& changes);

  Folder root_;
  Repository repository_;
  Store store_;
  Checkpoint checkpoint_;
  double started_;
  Listing snapshot_;
  /// How the paths that were named used to be.
  Tree named_;
  bool may_change_anything_ = false;
};

}  // namespace raider
