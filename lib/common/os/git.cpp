#include "common/os/git.h"

#include "common/os/error.h"

namespace raider {

Captured Git::attempt(const std::vector<std::string>& arguments, std::string_view input) const {
  Command command{.argv = {"git", "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false",
                           "-c", "safe.bareRepository=explicit"},
                  .directory = directory,
                  .environment = environment,
                  .group = Group::ours};
  // Set when we run inside a git hook, where they would point every command at that repository.
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"})
    command.environment.try_emplace(name);
  command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
  return capture(command, input, {.seconds = 600, .bytes = 512 * MiB});
}

std::string Git::run(const std::vector<std::string>& arguments, std::string_view input) const {
  Captured done = attempt(arguments, input);
  if (!done.ok()) throw Error("git {} {}", arguments.at(0), done.problem());
  if (done.out.ends_with('\n')) done.out.pop_back();
  return std::move(done.out);
}

std::optional<std::set<std::string>> Git::tracked_files() const {
  try {
    const auto names = split(run({"ls-files", "-z", "--recurse-submodules"}), '\0');
    return std::set(names.begin(), names.end());
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace raider
