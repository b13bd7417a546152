#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/text/glob.h"

namespace raider {

/// The top of the git repository that a directory is in.
std::optional<std::string> repository_of(std::string directory);

/// The .gitignore rules that hold in a directory. A copy is cheap.
class IgnoreRules {
 public:
  /// Those that `directory` inherits from above: from the top of its repository, or outside of
  /// one from `root`. None if they ignore `directory` itself, since it was asked for by name.
  static IgnoreRules above(const std::string& directory, const std::string& root);

  /// These and the directory's own. A repository starts afresh, with its `ignore_files_of`.
  [[nodiscard]] IgnoreRules inside(const std::string& directory, bool is_repository) const;
  /// These and the lines of `text`, which win, for the paths below `directory`.
  [[nodiscard]] IgnoreRules with(std::string_view directory, std::string_view text) const;

  [[nodiscard]] bool ignores(std::string_view path, bool is_directory) const;

 private:
  struct Rule {
    Glob glob;
    bool keeps;
    bool only_directories;
    /// An anchored rule is tested on the path below the file's directory, not on the last name.
    bool anchored;
  };
  struct File {
    std::shared_ptr<const File> outer;
    /// The length of its directory's path, with the slash.
    std::size_t base;
    std::vector<Rule> rules;
  };

  std::shared_ptr<const File> innermost_;
};

}  // namespace raider
