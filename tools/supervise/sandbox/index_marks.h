#pragma once

#include <set>
#include <string>

#include "sandbox/git_files.h"

namespace raider {

/// Marks the hidden files that git tracks as skip-worktree, for as long as it lives. git would else
/// take them for changed, and could not add, stash or rebase.
///
/// A file beside the index lists them meanwhile, so that the next call clears what a crash left.
class IndexMarks {
 public:
  /// Our files go into `folder`.
  IndexMarks(Checkout checkout, const std::string& object_format, const std::string& folder);
  IndexMarks(const IndexMarks&) = delete;
  IndexMarks& operator=(const IndexMarks&) = delete;
  ~IndexMarks() { static_cast<void>(clear()); }

  /// Marks those that are, or lie in, one of these paths. A locked index stays as it is.
  void add(const std::set<std::string>& hidden);
  /// Takes our marks off. If it cannot, it returns a line about that for the model.
  [[nodiscard]] std::string clear();

 private:
  /// Lists the tracked files that have the mark, or those that lack it. `paths` narrow the search.
  [[nodiscard]] std::set<std::string> tracked(const std::set<std::string>& paths,
                                              bool is_marked) const;
  [[nodiscard]] Captured update(const char* option, const std::set<std::string>& paths) const;

  Checkout checkout_;
  Git git_;
  std::string list_;
  std::set<std::string> ours_;
};

}  // namespace raider
