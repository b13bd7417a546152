#include "env_file.h"

#include <map>

#include "common/os/capture.h"
#include "common/os/error.h"
#include "common/os/files.h"

namespace raider {
namespace {

/// The lists go to files, since the script may print. `set -a` exports its plain assignments too.
constexpr const char* compare_environments =
    R"(env -0 >"$0/before"; set -a; . "$0/script"; command -p env -0 >"$0/after")";

std::map<std::string, std::string> variables_in(const std::string& path) {
  std::map<std::string, std::string> variables;
  for (const std::string& entry : split(read_file(path), '\0')) {
    const std::string name = entry.substr(0, entry.find('='));
    if (!name.starts_with("BASH_FUNC_") && !is_among(name, {"_", "PWD", "OLDPWD", "SHLVL"}))
      variables[name] = entry.substr(std::min(name.size() + 1, entry.size()));
  }
  return variables;
}

}  // namespace

Json variables_set_by(const std::string& script) {
  const TempDirectory folder("raider-env");
  write_atomically(folder.path() + "/script", replace_all(without_bom(script), "\r\n", "\n"));
  const Captured run =
      capture({.argv = {"bash", "-c", compare_environments, folder.path()}, .group = Group::ours});
  if (!run.ok() || !exists(folder.path() + "/after")) throw Error("bash {}", run.problem());
  auto before = variables_in(folder.path() + "/before");
  Json changes = Json::object();
  for (const auto& [name, value] : variables_in(folder.path() + "/after"))
    if (const auto old = before.extract(name); !old || old.mapped() != value)
      changes.set(name, value);
  for (const auto& [name, value] : before) changes.set(name, nullptr);
  return changes;
}

}  // namespace raider
