#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/os/git.h"

namespace raider {

/// Git at the top of the checkout that holds `project`.
Git repository_of(const std::string& project);

/// A linked git worktree that a conversation works in.
struct Worktree {
  std::string path;
  std::string branch;
  /// Whether it is ours to remove.
  bool is_ours = false;
  /// `find` sets this to the reason of the worktree's lock.
  std::string lock_reason;

  /// Returns the worktree that the conversation is in, which its state folder records.
  static std::optional<Worktree> current();
  void make_current() const;
  static void forget_current();

  /// Empty unless `path` is a linked worktree of the repository.
  static std::optional<Worktree> find(const Git& repository, const std::string& path);
  /// On the new branch worktree-NAME, with the ignored files that .worktreeinclude names.
  static Worktree create(const Git& repository, const std::string& folder, const std::string& name,
                         bool starts_at_head);

  /// So that git refuses to remove it under an agent. Someone else's lock stays as it is.
  void lock(const Git& repository) const;
  void unlock(const Git& repository) const;

  /// What exists only here, a line each: changes, commits, and ignored files too.
  [[nodiscard]] std::vector<std::string> unsaved(const Git& repository) const;
  void remove(const Git& repository) const;
};

}  // namespace raider
