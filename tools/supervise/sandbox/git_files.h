// What the sandbox must know of git, so that commits work and nothing is planted.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace raider {

/// A working tree, and the folder with its objects and config.
struct Checkout {
  std::string top;
  std::string git_folder;

  /// There is none unless `top` has a `.git` folder, or a `.git` file that its repository confirms.
  /// A command can write such a file, and must not gain another repository with it.
  static std::optional<Checkout> at(const std::string& top);
  /// Finds the nearest one that holds `folder`. A repository of the whole home does not count.
  static std::optional<Checkout> around(const std::string& folder, const std::string& home);

  /// Lists all that names commands for git to run, or says where that is. They need not exist.
  [[nodiscard]] std::vector<std::string> hooks_and_config() const;
  [[nodiscard]] bool tracks_any_in(const std::string& folder) const;
  /// Returns the index's version of each of these files that git tracks.
  [[nodiscard]] std::map<std::string, std::string> indexed(
      const std::set<std::string>& paths) const;
};

/// Returns a git config without its passwords and tokens.
std::string without_logins(const std::string& config);

/// Tells whether a config has only keys such as `git init` and `git remote add` write.
bool is_inert_config(const std::string& config);

}  // namespace raider
