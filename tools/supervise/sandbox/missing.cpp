#include "sandbox/missing.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "common/os/directory.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "sandbox/git_files.h"

namespace raider {
namespace {

std::string set_aside(const std::string& path) {
  std::string aside = path + ".refused";
  for (int number = 2; exists(aside); ++number) aside = fmt::format("{}.refused-{}", path, number);
  // The command may have taken the right to change the folder away.
  if (struct stat status{}; ::stat(parent_of(path).c_str(), &status) == 0)
    if ((status.st_mode & S_IWUSR) == 0) ::chmod(parent_of(path).c_str(), status.st_mode | S_IWUSR);
  if (std::rename(path.c_str(), aside.c_str()) != 0)
    return fmt::format("\n{}", SysError("the sandbox cannot take back '{}'", path).what());
  return fmt::format("\nThe sandbox lets no command write '{}', so that is now '{}'.", path,
                     name_of(aside));
}

std::string disarm(const std::string& git_folder) {
  if (entry_type(git_folder) != DT_DIR) return set_aside(git_folder);
  std::string notes;
  const std::string hooks = git_folder + "/hooks";
  try {
    for (const std::string& name : list_directory(hooks))
      if (exists(hooks) && (!name.ends_with(".sample") || entry_type(hooks) != DT_DIR))
        notes += set_aside(hooks);
    if (!is_inert_config(read_file_if_exists(git_folder + "/config").value_or("")))
      notes += set_aside(git_folder + "/config");
  } catch (const Error&) {
    return notes + set_aside(git_folder);
  }
  return exists(git_folder + "/commondir") ? notes + set_aside(git_folder + "/commondir") : notes;
}

}  // namespace

void Placeholders::make_if_missing(const std::string& folder) {
  if (::mkdir(folder.c_str(), 0777) == 0) folders_.insert(folder);
}

void Placeholders::remove() {
  for (const std::string& folder : std::exchange(folders_, {})) ::rmdir(folder.c_str());
}

void Watchlist::watch(const std::string& path) { links_[path] = link_target(path); }

std::string Watchlist::enforce() const {
  std::string notes;
  for (const auto& [path, target] : links_) {
    if (!target.empty() && link_target(path) == target) continue;
    if (exists(path)) notes += set_aside(path);
    if (!target.empty() && ::symlink(target.c_str(), path.c_str()) == 0)
      notes += fmt::format("\nThe sandbox has put the symlink '{}' back.", path);
  }
  for (const std::string& git_folder : repositories_)
    if (exists(git_folder)) notes += disarm(git_folder);
  return notes;
}

}  // namespace raider
