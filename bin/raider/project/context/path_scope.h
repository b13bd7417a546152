#pragma once

#include <string>
#include <vector>

#include "common/text/glob.h"

namespace raider {

/// The `paths` of a rule or skill: the files that it is about.
class PathScope {
 public:
  PathScope() = default;
  /// A pattern without a slash matches at any depth below `base`.
  PathScope(std::string base, const std::vector<std::string>& patterns);

  [[nodiscard]] bool empty() const { return globs_.empty(); }
  [[nodiscard]] bool covers(const std::string& real_path) const;

 private:
  std::string base_;
  std::vector<Glob> globs_;
};

}  // namespace raider
