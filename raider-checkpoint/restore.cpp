#include "restore.h"

#include <algorithm>

#include "common/os/paths.h"

namespace raider {
namespace {

bool has_place(Folder& root, const Changes& changes, const std::string& path) {
  for (std::string parent = parent_of(path); parent != "."; parent = parent_of(parent)) {
    if (changes.after.contains(parent)) return changes.after.at(parent).is_folder();
    if (const Entry entry = root.look_at(parent); entry.exists()) return entry.is_folder();
  }
  return true;
}

bool will_be_empty(Folder& root, const Changes& changes, const std::string& folder) {
  bool is_empty = true;
  root.list(folder, [&](std::string_view name, const Entry&) {
    const auto child = changes.after.find(join_path(folder, name));
    is_empty = is_empty && child != changes.after.end() && !child->second.exists();
  });
  return is_empty;
}

std::vector<std::string> deepest_first(const Changes& changes) {
  std::vector<std::string> paths;
  for (const auto& [path, entry] : changes.after) paths.push_back(path);
  std::ranges::reverse(paths);
  return paths;
}

}  // namespace

std::vector<std::string> settle_folders(Folder& root, Changes& changes) {
  std::vector<std::string> blocked;
  for (const std::string& path : deepest_first(changes)) {
    const Entry& wanted = changes.after[path];
    if (!changes.before[path].is_folder() || wanted.is_folder() ||
        will_be_empty(root, changes, path))
      continue;
    if (wanted.exists())
      blocked.push_back(path);
    else
      changes.remove(path);
  }
  for (const auto& [path, wanted] : changes.after)
    if (wanted.exists() && !has_place(root, changes, path)) blocked.push_back(path);
  return blocked;
}

void apply(Folder& root, const Changes& changes,
           const std::function<std::string(const std::string& id)>& content_of) {
  for (const auto& [path, now] : changes.before)
    if (now.is_folder()) root.set_folder_mode(path, now.mode | S_IRWXU);
  const std::vector<std::string> paths = deepest_first(changes);
  for (const std::string& path : paths) {
    const Entry& now = changes.before.at(path);
    const Entry& wanted = changes.after.at(path);
    if (now.exists() && (!wanted.exists() || now.is_folder() != wanted.is_folder()))
      root.remove(path, now);
  }
  for (const auto& [path, wanted] : changes.after) {
    if (wanted.has_content()) root.write(path, wanted, content_of(wanted.id));
    if (!wanted.is_folder()) continue;
    root.make_folder(path);
    root.set_folder_mode(path, wanted.mode | S_IRWXU);
  }
  for (const std::string& path : paths)
    if (const Entry& wanted = changes.after.at(path); wanted.is_folder())
      root.set_folder_mode(path, wanted.mode);
}

}  // namespace raider
