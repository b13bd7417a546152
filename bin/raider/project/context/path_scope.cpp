#include "project/context/path_scope.h"

#include <algorithm>

#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {

PathScope::PathScope(std::string base, const std::vector<std::string>& patterns)
    : base_(std::move(base)) {
  for (std::string pattern : patterns) {
    if (!contains(pattern, "/")) pattern.insert(0, "**/");
    if (pattern.starts_with("./")) pattern.erase(0, 1);
    if (pattern.starts_with('/')) pattern.erase(0, 1);
    if (pattern.ends_with('/')) pattern += "**";
    globs_.emplace_back(pattern);
  }
}

bool PathScope::covers(const std::string& real_path) const {
  if (empty() || !is_within(real_path, base_)) return false;
  const std::string relative = relative_to(real_path, base_);
  return std::ranges::any_of(globs_, [&](const Glob& glob) { return glob.matches(relative); });
}

}  // namespace raider
