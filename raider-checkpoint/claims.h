#pragma once

#include "common/json/json.h"
#include "tree.h"

namespace raider {

/// What a run has said it is about to touch, which tells its changes from those of others.
class Claims {
 public:
  /// Takes a record with the `path` that a file tool names, or the `words` of a command.
  void add(const Json& claim);
  /// Returns the record for a command line.
  static Json of_command(std::string_view command);

  /// Says what ties a path of `changes` to the run. A word that names a folder counts for what is
  /// in it only if the folder itself came or went.
  [[nodiscard]] Tie tie_of(const std::string& path, const Changes& changes) const;

 private:
  [[nodiscard]] bool mentions(std::string_view name) const;

  Names paths_;
  Names words_;
  std::vector<std::string> globs_;
};

}  // namespace raider
