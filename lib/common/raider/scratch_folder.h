#pragma once

#include <optional>
#include <string>

#include "common/os/child.h"

namespace raider {

/// A private folder under $TMPDIR for a copy of the project. `raider-checkpoint hold` owns it, so
/// that it goes, and the work in it is saved, even if we are killed.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::string& prefix);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  /// Removes it, and saves nothing.
  ~ScratchFolder();

  /// Returns the folder's real path.
  [[nodiscard]] const std::string& path() const { return path_; }
  /// Leaves the folder as it is from now on.
  void leave() { holder_.reset(); }

 private:
  Pipe lifeline_ = Pipe::create();
  std::optional<Child> holder_;
  std::string path_;
};

}  // namespace raider
