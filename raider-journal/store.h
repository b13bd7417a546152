#pragma once

#include <string>
#include <vector>

#include "common/os/project_directory.h"
#include "reader.h"

namespace raider {

/// The sessions of a project: `.raider/sessions/`, with a journal and a lock file for each.
class Store {
 public:
  /// Opens the store of a project, and makes its directories if need be.
  static Store create(const std::string& root);
  /// Empty if the project has never had a session.
  static std::optional<Store> open(const std::string& root);

  /// Returns the ids of all sessions, in descending order.
  [[nodiscard]] std::vector<std::string> ids() const;
  /// The session that was created last, those of subagents aside.
  [[nodiscard]] std::optional<std::string> newest() const;

  [[nodiscard]] std::string path_of(const std::string& id) const;
  [[nodiscard]] Fd open_journal(const std::string& id, int flags) const;
  [[nodiscard]] JournalReader read(const std::string& id) const;
  /// Held for as long as the result lives. Throws LockedError at once if another holds it.
  [[nodiscard]] Fd lock(const std::string& id) const;
  /// Removes a session whose lock the caller holds. Throws if the journal stays.
  void remove(const std::string& id) const;

 private:
  explicit Store(ProjectDirectory directory) : directory_(std::move(directory)) {}

  ProjectDirectory directory_;
};

/// A session that exists.
struct FoundSession {
  Store store;
  std::string id;
};

/// Finds it by its id or a short form; for none or "last", the newest. Throws UsageError if there
/// is none.
FoundSession find_session(const std::string& root, const std::optional<std::string>& reference);

}  // namespace raider
