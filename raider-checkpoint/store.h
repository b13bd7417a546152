#pragma once

#include <optional>

#include "checkpoint.h"
#include "objects.h"

namespace raider {

/// The checkpoints of a root and their contents, which are kept outside it. Any number of
/// processes may have a store open.
class Store {
 public:
  using Warn = std::function<void(std::string_view)>;

  /// Both migrate the store of an older release, and warn if they cannot.
  static Store create(const std::string& root, const Warn& warn);
  /// Returns nothing if the root has no store.
  static std::optional<Store> open(const std::string& root);

  [[nodiscard]] const Objects& objects() const { return objects_; }
  /// This folder has the files of OpenRun.
  [[nodiscard]] std::string open_runs() const { return folder_ + "/open"; }

  /// Returns the checkpoints, newest first. One that cannot be read is left out, with a warning.
  /// `is_wanted` gets the name of each file, NUMBER-ID, before that is read.
  [[nodiscard]] std::vector<Checkpoint> list(
      const std::function<bool(const std::string&)>& is_wanted = {}) const;
  /// Returns the name that all later files sort after.
  [[nodiscard]] std::string newest_file() const;
  [[nodiscard]] Changes changes_of(const Checkpoint& checkpoint) const;
  /// Gives the checkpoint its id and its file.
  void add(Checkpoint& checkpoint, const Changes& changes) const;
  void remove(const Checkpoint& checkpoint) const;

  /// Returns the last snapshot, whose ids spare the next one reading the files.
  [[nodiscard]] Tree known_files() const;
  void remember_files(const Tree& tree) const;

  /// No object is removed while the result lives. It is meant for short steps.
  [[nodiscard]] Fd hold() const;
  /// Waits a little for all holds to end, and keeps off new ones. The result is empty if they do
  /// not.
  [[nodiscard]] std::vector<Fd> hold_alone() const;
  /// Waits for other undos, and holds off later ones.
  [[nodiscard]] Fd lock_for_undo() const;

 private:
  Store(std::string folder, const std::string& root, const Warn& warn);

  [[nodiscard]] Fd lock(const char* name, int operation) const;

  std::string folder_;
  std::string log_;
  Objects objects_;
};

/// Returns the name for a new file in a store's `log` folder.
std::string next_log_file(const std::string& log, const std::string& id);

}  // namespace raider
