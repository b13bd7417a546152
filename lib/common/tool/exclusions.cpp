#include "common/tool/exclusions.h"

#include <algorithm>

#include "common/os/paths.h"

namespace raider {

Exclusions::Exclusions(const CallContext& context) : secrets_(SecretFiles::of_call(context.all)) {
  for (const std::string& pattern : context.excluded) globs_.emplace_back(pattern);
}

bool Exclusions::names(std::string_view path) const {
  return std::ranges::any_of(globs_, [&](const Glob& glob) { return glob.matches(path); });
}

bool Exclusions::covers(const std::string& path) const {
  return names(path) || (path != "/" && covers(parent_of(path)));
}

}  // namespace raider
