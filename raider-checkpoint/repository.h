#pragma once

#include <functional>
#include <memory>
#include <unordered_set>

#include "common/os/git.h"
#include "tree.h"

namespace raider {

using Names = std::unordered_set<std::string>;

/// What is in git's index: content that git has, and that we need not store.
class Staged {
 public:
  Staged() = default;
  /// From `git ls-files -z --stage`.
  explicit Staged(std::string listing);

  [[nodiscard]] bool has_id(std::string_view id) const;
  [[nodiscard]] bool has_path(std::string_view path) const;

 private:
  /// An id with its first digits as a number, which settles nearly every comparison.
  using Key = std::pair<std::uint64_t, std::string_view>;
  static Key key_of(std::string_view id);

  std::unique_ptr<const std::string> listing_;
  /// Both are sorted, and refer to the listing.
  std::vector<Key> ids_;
  std::vector<std::string_view> paths_;
};

/// What we ask git about a folder of a work tree. None of it writes, runs a filter or fetches.
class Repository {
 public:
  explicit Repository(const std::string& folder);

  /// Whether the folder, or one above it, has a `.git`. A repository of dotfiles does not count:
  /// other programs write all over a home.
  [[nodiscard]] bool may_exist() const;
  /// The files and folders that git ignores, from this folder; "." if it ignores all of it.
  [[nodiscard]] Names ignored() const;
  [[nodiscard]] Staged staged() const;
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
