#include "sandbox/missing.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <ranges>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

/// Nobody else gives a folder both of these bits, so they can be our sign.
constexpr mode_t placeholder_bits = S_ISUID | S_ISVTX;

mode_t mode_of(const std::string& path) {
  struct stat status{};
  return ::lstat(path.c_str(), &status) == 0 ? status.st_mode : 0;
}

bool is_placeholder(const std::string& path) {
  return (mode_of(path) & (S_IFMT | placeholder_bits)) == (S_IFDIR | placeholder_bits);
}

}  // namespace

std::string set_aside(const std::string& path) {
  std::string aside = path + ".refused";
  for (int number = 2; exists(aside); ++number) aside = fmt::format("{}.refused-{}", path, number);
  // The command may have taken the right to change the folder away.
  if (const mode_t mode = mode_of(parent_of(path)); S_ISDIR(mode) && (mode & S_IWUSR) == 0)
    ::chmod(parent_of(path).c_str(), mode | S_IWUSR);
  if (std::rename(path.c_str(), aside.c_str()) != 0)
    return fmt::format("\n{}", SysError("the sandbox cannot take back '{}'", path).what());
  return fmt::format("\nThe sandbox lets no command write '{}', so that is now '{}'.", path,
                     name_of(aside));
}

void Placeholders::make_if_missing(const std::string& folder) {
  if (const std::string parent = parent_of(folder); !exists(parent) || is_placeholder(parent))
    make_if_missing(parent);
  // The last holder may remove it just as we come.
  for (int attempt = 0; attempt < 3 && !(folders_.contains(folder) && exists(folder)); ++attempt) {
    if (::mkdir(folder.c_str(), 0777) == 0)
      ::chmod(folder.c_str(), mode_of(folder) | placeholder_bits);
    if (is_placeholder(folder))
      folders_.insert_or_assign(folder, Lease(folder));
    else if (exists(folder))
      return;
  }
}

void Placeholders::remove() {
  for (const auto& [folder, lease] : folders_ | std::views::reverse)
    if (lease.end_as_last() && ::rmdir(folder.c_str()) != 0 && is_placeholder(folder))
      ::chmod(folder.c_str(), mode_of(folder) & ~placeholder_bits);
  folders_.clear();
}

std::set<std::string> Placeholders::empty_ones() const {
  std::set<std::string> folders;
  for (const auto& [folder, lease] : folders_)
    if (list_directory(folder).empty()) folders.insert(folder);
  return folders;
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
