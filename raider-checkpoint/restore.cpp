#include "restore.h"

#include <algorithm>
#include <unordered_map>

#include "common/os/error.h"
#include "common/os/paths.h"
#include "common/os/random.h"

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

/// Moves what can go straight to its place. The rest waits in the root under a name of ours, until
/// its place is clear; the result maps those places to these names.
Moves move_out(Folder& root, const Changes& changes, const Moves& moves) {
  Moves parked;
  const std::string prefix = ".raider-moving-" + random_hex(8);
  const auto park = [&](const std::string& to, const std::string& from) {
    root.move(from, parked[to] = fmt::format("{}-{}", prefix, parked.size()));
  };
  // Folders go first, so that nothing is moved into one that is about to leave.
  for (const auto& [to, from] : moves)
    if (to != from && changes.before.at(from).is_opaque) park(to, from);
  for (const auto& [to, from] : moves) {
    if (to == from || parked.contains(to)) continue;
    try {
      root.move(from, to);
    } catch (const SysError&) {
      park(to, from);
    }
  }
  return parked;
}

}  // namespace

Moves find_moves(const Changes& changes) {
  std::unordered_multimap<ino_t, const Tree::value_type*> present;
  for (const auto& item : changes.before)
    if (item.second.has_content() || item.second.is_opaque)
      present.emplace(item.second.inode, &item);
  Moves moves;
  for (const auto& [path, wanted] : changes.after) {
    const auto [first, last] = present.equal_range(wanted.inode);
    for (auto found = first; found != last && wanted.inode != 0; ++found) {
      if (!found->second->second.is_same_object(wanted)) continue;
      moves[path] = found->second->first;
      present.erase(found);
      break;
    }
  }
  return moves;
}

Names sources_of(const Moves& moves) {
  Names sources;
  for (const auto& [to, from] : moves) sources.insert(from);
  return sources;
}

std::vector<std::string> settle_folders(Folder& root, Changes& changes, const Moves& moves) {
  const Names sources = sources_of(moves);
  std::vector<std::string> blocked;
  for (const std::string& path : deepest_first(changes)) {
    const Entry& now = changes.before[path];
    const Entry& wanted = changes.after[path];
    const bool stays = wanted.is_folder() && !wanted.is_opaque;
    if (!now.is_folder() || stays || sources.contains(path) || will_be_empty(root, changes, path))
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

void apply(Folder& root, const Changes& changes, const Moves& moves,
           const std::function<void(const std::string&, const Entry&)>& write) {
  for (const auto& [path, now] : changes.before)
    if (now.is_folder()) root.set_folder_mode(path, now.mode | S_IRWXU);
  const Moves parked = move_out(root, changes, moves);
  const Names sources = sources_of(moves);
  const std::vector<std::string> paths = deepest_first(changes);
  for (const std::string& path : paths) {
    const Entry& now = changes.before.at(path);
    const Entry& wanted = changes.after.at(path);
    if (now.exists() && !sources.contains(path) &&
        (!wanted.exists() || now.is_folder() != wanted.is_folder() || parked.contains(path)))
      root.remove(path, now);
  }
  for (const auto& [path, wanted] : changes.after) {
    if (parked.contains(path)) root.move(parked.at(path), path);
    if (wanted.is_folder()) {
      root.make_folder(path);
      root.set_folder_mode(path, wanted.mode | S_IRWXU);
    } else if (moves.contains(path)) {
      const bool replaces = moves.at(path) != path && changes.before.at(path).exists();
      root.set_file_mode(path, wanted.mode, replaces && wanted.is_hashed());
    } else if (wanted.exists()) {
      write(path, wanted);
    }
  }
  for (const std::string& path : paths)
    if (const Entry& wanted = changes.after.at(path); wanted.is_folder())
      root.set_folder_mode(path, wanted.mode);
}

}  // namespace raider
