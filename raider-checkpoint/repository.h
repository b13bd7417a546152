#pragma once

#include <functional>
#include <memory>

#include "common/os/git.h"
#include "tree.h"

namespace raider {

/// What is in git's index: content that git has, and that we need not store.
class Staged {
 public:
  Staged() = default;
  /// Takes the output of `git ls-files -z --stage`.
  explicit Staged(std::string listing);

  /// Returns the id of what is staged at a path, or nothing if git does not track it.
  [[nodiscard]] std::string_view id_at(std::string_view path) const;

 private:
  std::unique_ptr<const std::string> listing_;
  /// The paths with their ids are sorted, and refer to the listing.
  std::vector<std::pair<std::string_view, std::string_view>> files_;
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
  /// Returns "sha1" or "sha256".
  [[nodiscard]] std::string object_format() const;
  /// Gives those of the contents that git has.
  void read(const std::vector<Entry>& entries,
            const std::function<void(std::string_view)>& take) const;

  [[nodiscard]] const Git& git() const { return git_; }

 private:
  Git git_;
};

}  // namespace raider
