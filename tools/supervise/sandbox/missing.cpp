#include "sandbox/missing.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <ranges>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {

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

void Placeholders::make_if_missing(const std::string& folder) {
  if (!exists(parent_of(folder))) make_if_missing(parent_of(folder));
  if (::mkdir(folder.c_str(), 0777) == 0) folders_.insert(folder);
}

void Placeholders::remove() {
  for (const std::string& folder : folders_ | std::views::reverse) ::rmdir(folder.c_str());
  folders_.clear();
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
  return notes;
}

}  // namespace raider
