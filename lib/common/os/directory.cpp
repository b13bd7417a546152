#include "common/os/directory.h"

#include <sys/stat.h>

#include <memory>

#include "common/os/paths.h"

namespace raider {

unsigned char entry_type(const std::string& path) {
  struct stat status{};
  return ::lstat(path.c_str(), &status) == 0 ? IFTODT(status.st_mode) : 0;
}

std::optional<std::vector<DirectoryEntry>> entries_of(const std::string& path) {
  const auto close = [](DIR* directory) { ::closedir(directory); };
  const std::unique_ptr<DIR, decltype(close)> directory(::opendir(path.c_str()), close);
  if (!directory) return std::nullopt;
  std::vector<DirectoryEntry> entries;
  while (const dirent* entry = ::readdir(directory.get())) {
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    const bool is_known = entry->d_type != DT_UNKNOWN;
    entries.push_back(
        {std::string(name), is_known ? entry->d_type : entry_type(join_path(path, name))});
  }
  return entries;
}

}  // namespace raider
