// What the sandbox must know of git, so that commits work and nothing is planted.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/os/git.h"

namespace raider {

/// A working tree, and the folder with its objects and config.
struct Checkout {
  std::string top;
  std::string git_folder;
  /// This has the index. In a worktree it lies below `git_folder`.
  std::string own_folder;
  /// This is false if `.git` is a link or file that the repository does not know of. A command can
  /// write such a file, and must not gain another repository with it.
  bool is_confirmed = true;

  /// There is none unless the `.git` in `top` is, or leads to, a folder.
  static std::optional<Checkout> at(const std::string& top);
  /// Finds the nearest one that holds `folder`. A repository of the whole home does not count.
  static std::optional<Checkout> around(const std::string& folder, const std::string& home);

  /// Lists all that names commands for git to run, or says where that is. They need not exist.
  [[nodiscard]] std::vector<std::string> hooks_and_config() const;
  [[nodiscard]] bool tracks_any_in(const std::string& folder) const;
  /// Returns a git that sees the objects as they are stored, and fetches none.
  [[nodiscard]] Git reader() const;
};

/// Returns what git prints, even if it then fails: in a broken repository, a command's git gets no
/// further than ours. It is empty if git is not installed.
std::string output_of(const Git& git, const std::vector<std::string>& arguments,
                      std::string_view input = {});

}  // namespace raider
