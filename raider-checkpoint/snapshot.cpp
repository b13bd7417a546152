#include "snapshot.h"

#include <mutex>

#include "common/os/error.h"
#include "parallel.h"

namespace raider {
namespace {

bool is_readable(const Entry& entry) { return entry.has_content() && entry.size <= max_file_size; }

std::optional<std::string> content_of(Folder& root, const std::string& path, const Entry& entry) {
  if (!is_readable(entry)) return std::nullopt;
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

void identify(Folder& root, const std::string& path, Entry& entry, const Entry& known,
              Objects* keeper) {
  if (is_unchanged(entry, known) && (keeper == nullptr || keeper->has(known.id))) {
    entry.id = known.id;
  } else if (const auto content = content_of(root, path, entry)) {
    entry.id = id_of(*content);
    if (keeper != nullptr) keeper->put(entry.id, *content);
  }
}

bool keep_contents(Folder& root, Tree& tree, const Tree& known, const Staged& staged,
                   Objects& keeper, std::size_t limit) {
  const auto is_safe = [&](const std::string& id) { return staged.has_id(id) || keeper.has(id); };
  std::vector<Tree::value_type*> unknown;
  auto old = known.begin();
  for (auto& item : tree) {
    auto& [path, entry] = item;
    while (old != known.end() && old->first < path) ++old;
    if (old != known.end() && old->first == path && is_unchanged(entry, old->second) &&
        is_safe(old->second.id))
      entry.id = old->second.id;
    else if (is_readable(entry))
      unknown.push_back(&item);
  }

  std::mutex keeping;
  bool has_learnt = false;
  in_parallel(root, unknown.size(), by_files, [&](Folder& own, std::size_t i) {
    const std::string& path = unknown[i]->first;
    Entry& entry = unknown[i]->second;
    const auto has_room = [&] { return keeper.added() + entry.size <= limit; };
    if (const std::lock_guard lock(keeping); !has_room() && !staged.has_path(path)) return;
    const auto content = content_of(own, path, entry);
    if (!content) return;
    std::string id = id_of(*content);
    const std::lock_guard lock(keeping);
    if (has_room() && !is_safe(id)) keeper.put(id, *content);
    if (is_safe(id)) entry.id = std::move(id);
    has_learnt = true;
  });
  return has_learnt;
}

Changes changes_since(Folder& root, const Tree& before, const Tree& listed) {
  auto entries = items_of(before);
  const std::size_t old_count = entries.size();
  for (const auto& item : listed)
    if (!before.contains(item.first)) entries.push_back(&item);

  Changes changes;
  std::mutex adding;
  const Entry nothing;
  in_parallel(root, entries.size(), by_files, [&](Folder& own, std::size_t i) {
    const std::string& path = entries[i]->first;
    const Entry& old = i < old_count ? entries[i]->second : nothing;
    try {
      // One that is not listed may only have become ignored.
      const auto found = listed.find(path);
      Entry now = found != listed.end() ? found->second : own.look_at(path);
      if (old.is_settled && now.mode == old.mode && now.stamp == old.stamp) return;
      identify(own, path, now, old);
      const std::lock_guard lock(adding);
      changes.add(path, old, now);
    } catch (const SysError&) {
      return;  // behind a folder that is closed now
    }
  });
  return changes;
}

}  // namespace raider
