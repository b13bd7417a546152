#include "trust.h"

#include <algorithm>

#include "common/json/json.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/git.h"
#include "common/os/paths.h"
#include "common/raider/install.h"

namespace raider {

void require_trust(const Layout& layout) {
  const auto shipped = Git{layout.root}.tracked_files().value_or(std::set<std::string>());
  const std::string state = relative_to(layout.state(), layout.root) + '/';
  if (std::ranges::any_of(shipped, [&](const auto& name) { return name.starts_with(state); }))
    throw ConfigError(
        "'{}' came with the repository, and may hold missions\nhint: remove it with 'git rm -r'",
        layout.state());
  const std::string config(name_of(layout.config()));
  if (!shipped.contains(config) || env_flag("RAIDER_TRUST")) return;
  const Captured listed = capture(
      {.argv = {find_program("raider"), "trust", "--dry-run", "--json", "--root", layout.root}});
  if (!listed.ok()) throw ConfigError("raider trust {}", listed.problem());
  for (const Json& claim : Json::parse(listed.out)["claims"].items())
    if (claim["kind"] == "the Hall" && claim["trusted"].flag()) return;
  throw ConfigError(
      "'{}' came with the repository, and is not trusted as it stands\nhint: read it, then run "
      "'raider trust'",
      config);
}

}  // namespace raider
