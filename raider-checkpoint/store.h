#pragma once

#include <optional>

#include "checkpoint.h"
#include "objects.h"

namespace raider {

/// What one snapshot, the end of a run or an undo may each add to the store.
inline constexpr std::size_t max_added_size = 256 * MiB;

/// `.raider/checkpoints/` of a root. Any number of processes may have it open.
class Store {
 public:
  static Store create(const std::string& root);
  /// Empty if there is none.
  static std::optional<Store> open(const std::string& root);

  Objects& objects() { return objects_; }

  /// Newest first. One that cannot be read is left out, with a warning.
  [[nodiscard]] std::vector<Checkpoint> list() const;
  [[nodiscard]] Changes changes_of(const Checkpoint& checkpoint) const;
  /// Gives it its id.
  void add(Checkpoint& checkpoint, const Changes& changes);

  /// The last snapshot, whose ids spare the next one reading the files.
  [[nodiscard]] Tree known_files() const;
  void remember_files(const Tree& tree) const;

  /// Waits for other undos, and holds off later ones.
  [[nodiscard]] Fd lock_for_undo() const;
  /// Drops the oldest checkpoints if it is over a limit and nobody else has it open. Comes last.
  void prune();

 private:
  explicit Store(ProjectDirectory folder);

  [[nodiscard]] Names objects_of(const Checkpoint& checkpoint) const;

  ProjectDirectory folder_;
  Fd lock_;
  ProjectDirectory log_;
  Objects objects_;
};

}  // namespace raider
