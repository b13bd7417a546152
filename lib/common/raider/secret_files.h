#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/json/json.h"
#include "common/text/glob.h"

namespace raider {

/// The well-known files that hold secrets, as share/secret-files lists them.
class SecretFiles {
 public:
  /// `home` may be empty. `lifted` has absolute globs of files and folders that do not count.
  explicit SecretFiles(std::string home, const std::vector<std::string>& lifted = {});

  /// Those that a tool must leave out, by `secrets` in the context of its call. Without that field
  /// there are none.
  static SecretFiles of_call(const Json& context);

  /// Whether the file at this absolute, normal path is one. Only the path is looked at.
  [[nodiscard]] bool holds(std::string_view path) const;

  /// Lists those at any depth in a folder, without following symlinks. Throws an Error past
  /// 200,000 entries.
  [[nodiscard]] std::vector<std::string> below(const std::string& folder,
                                               bool skips_dot_names = false) const;

  /// Lists those in the home that the list names by a path, such as `.aws/credentials`.
  [[nodiscard]] std::vector<std::string> at_fixed_places() const;

 private:
  std::string home_;
  std::vector<Glob> lifted_;
};

}  // namespace raider
