#include "repository.h"

#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/git.h"
#include "common/os/paths.h"

namespace raider {
namespace {

std::string answer_of_git(const std::string& directory, const std::vector<std::string>& arguments) {
  try {
    return Git{directory}.run(arguments);
  } catch (const Error&) {
    return "";
  }
}

}  // namespace

std::vector<std::string> ignore_files_of(const std::string& top) {
  std::string global = answer_of_git(top, {"config", "--path", "core.excludesFile"});
  if (global.empty())
    global = get_env("XDG_CONFIG_HOME").value_or(get_env("HOME").value_or("") + "/.config") +
             "/git/ignore";
  // A worktree or a submodule has its info/exclude elsewhere.
  const std::string own = is_directory(join_path(top, ".git"))
                              ? ".git/info/exclude"
                              : answer_of_git(top, {"rev-parse", "--git-path", "info/exclude"});
  return {join_path(top, global), join_path(top, own)};
}

std::vector<std::string> tracked_but_ignored(const std::string& directory) {
  std::vector<std::string> paths = split(
      answer_of_git(directory, {"ls-files", "-z", "--cached", "--ignored", "--exclude-standard"}),
      '\0');
  for (std::string& path : paths) path = join_path(directory, path);
  return paths;
}

}  // namespace raider
