#include "snapshot.h"

#include "common/error.h"
#include "common/paths.h"

namespace raider {
namespace {

constexpr std::size_t max_entries = 500'000;

std::string below(const std::string& folder, std::string_view name) {
  return (folder.empty() ? "" : folder + '/').append(name);
}

void skip_ignored(const Folder& root, const std::string& folder, Names& skipped) {
  for (const std::string& name : Repository(join_path(root.path(), folder)).ignored())
    skipped.insert(below(folder, name));
}

void skip_ignored_if_nested(Folder& root, const std::string& folder, Names& skipped) {
  if (folder.empty() || !root.look_at(folder + "/.git").exists()) return;
  try {
    skip_ignored(root, folder, skipped);
  } catch (const Error&) {
    return;  // only something of that name
  }
}

std::optional<std::string> content_of(Folder& root, const std::string& path, const Entry& entry) {
  if (!entry.has_content() || entry.size > max_file_size) return std::nullopt;
  try {
    return root.read(path, entry);
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool is_unchanged(const Entry& entry, const Entry& known) {
  return known.is_settled && known.stamp == entry.stamp && !known.id.empty();
}

}  // namespace

bool Listing::skips(std::string path) const {
  for (; path != "."; path = parent_of(path))
    if (skipped.contains(path)) return true;
  return false;
}

Listing list_files(Folder& root, bool asks_git, Names skipped) {
  if (asks_git) skip_ignored(root, "", skipped);
  Tree tree;
  for (std::vector<std::string> folders{""}; !folders.empty() && !skipped.contains(".");) {
    const std::string folder = std::move(folders.back());
    folders.pop_back();
    try {
      skip_ignored_if_nested(root, folder, skipped);
      root.list(folder, [&](std::string_view name, const Entry& entry) {
        std::string path = below(folder, name);
        if (skipped.contains(path) || !is_recordable(path)) return;
        if (entry.is_folder()) folders.push_back(path);
        if (entry.is_folder() || entry.is_link() || S_ISREG(entry.mode))
          tree.emplace(std::move(path), entry);
      });
    } catch (const SysError&) {
      if (folder.empty()) throw;
      skipped.insert(folder);
    }
    if (tree.size() > max_entries)
      throw Error("'{}' holds more than {} files", root.path(), max_entries);
  }
  return {std::move(tree), std::move(skipped)};
}

void identify(Folder& root, const std::string& path, Entry& entry, const Entry& known,
              Objects* keeper) {
  if (is_unchanged(entry, known) && (keeper == nullptr || keeper->has(known.id))) {
    entry.id = known.id;
  } else if (const auto content = content_of(root, path, entry)) {
    entry.id = id_of(*content);
    if (keeper != nullptr) keeper->put(entry.id, *content);
  }
}

bool keep_contents(Folder& root, Tree& tree, const Tree& known, const Names& lent, Objects& keeper,
                   std::size_t limit) {
  const auto is_safe = [&](const std::string& id) { return lent.contains(id) || keeper.has(id); };
  bool has_learnt = false;
  for (auto& [path, entry] : tree) {
    const Entry& old = entry_at(known, path);
    const bool has_room = keeper.added() + entry.size <= limit;
    if (is_unchanged(entry, old) && is_safe(old.id)) {
      entry.id = old.id;
    } else if (const auto content = content_of(root, path, entry)) {
      const std::string id = id_of(*content);
      if (has_room && !is_safe(id)) keeper.put(id, *content);
      if (is_safe(id)) entry.id = id;
      has_learnt = true;
    }
  }
  return has_learnt;
}

Changes changes_since(Folder& root, const Tree& before, Tree listed) {
  Changes changes;
  const auto compare = [&](const std::string& path, const Entry& old, Entry now) {
    identify(root, path, now, old);
    changes.add(path, old, now);
  };
  for (const auto& [path, old] : before) {
    // One that is not listed may only have become ignored.
    const auto found = listed.extract(path);
    try {
      compare(path, old, found ? found.mapped() : root.look_at(path));
    } catch (const SysError&) {
      continue;  // behind a folder that is closed now
    }
  }
  for (const auto& [path, now] : listed) compare(path, {}, now);
  return changes;
}

}  // namespace raider
