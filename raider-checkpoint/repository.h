#pragma once

#include <functional>
#include <unordered_set>

#include "common/git.h"
#include "tree.h"

namespace raider {

using Names = std::unordered_set<std::string>;

/// What we ask git about a folder of a work tree. None of it writes, runs a filter or fetches.
class Repository {
 public:
  explicit Repository(const std::string& folder);

  /// Whether the folder, or one above it, has a `.git`. A repository of dotfiles does not count:
  /// other programs write all over a home.
  [[nodiscard]] bool may_exist() const;
  /// The files and folders that git ignores, from this folder; "." if it ignores all of it.
  [[nodiscard]] Names ignored() const;
  /// The ids in the index: content that git has, and that we need not store.
  [[nodiscard]] Names indexed_ids() const;
  /// Empty before the first commit.
  [[nodiscard]] std::string head() const;
  /// Gives those of the contents that git has.
  void read(const std::vector<Entry>& entries,
            const std::function<void(std::string_view)>& take) const;

  [[nodiscard]] const Git& git() const { return git_; }

 private:
  Git git_;
};

}  // namespace raider
