#include "snapshot.h"

#include <algorithm>
#include <compare>
#include <mutex>

#include "common/os/error.h"
#include "parallel.h"

namespace raider {
namespace {

constexpr std::size_t max_ignored_file_size = MiB;
constexpr std::size_t max_ignored_size = 32 * MiB;

using Item = Tree::value_type;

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
  return known.is_settled && known.stamp == entry.stamp && known.is_hashed();
}

/// Gives each unchanged file its known id, and returns the files that git may not have.
std::vector<Item*> recall_ids(Tree& tree, const Tree& known, const Staged& staged) {
  std::vector<Item*> unsafe;
  auto old = known.begin();
  for (Item& item : tree) {
    auto& [path, entry] = item;
    if (!entry.has_content()) continue;
    while (old != known.end() && old->first < path) ++old;
    if (old != known.end() && old->first == path && is_unchanged(entry, old->second))
      entry.id = old->second.id;
    if (entry.id.empty() || staged.id_at(path) != entry.id) unsafe.push_back(&item);
  }
  return unsafe;
}

/// Returns those of the files that git lacks and that fit. An untracked one that does not fit
/// loses its id.
std::vector<Item*> within_budget(const std::vector<Item*>& files, const Staged& staged,
                                 std::size_t budget, std::vector<std::string>& left_out) {
  struct Candidate {
    bool is_untracked;
    std::uint64_t size;
    std::size_t index;

    auto operator<=>(const Candidate&) const = default;
  };
  std::vector<Candidate> candidates;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto& [path, entry] = *files[i];
    if (const std::string_view id = staged.id_at(path); id.empty() || id != entry.id)
      candidates.push_back({id.empty(), entry.size, i});
  }
  std::ranges::sort(candidates);

  std::vector<Item*> chosen;
  std::size_t ignored_budget = max_ignored_size;
  for (const Candidate& candidate : candidates) {
    auto& [path, entry] = *files[candidate.index];
    const std::size_t cost = std::max<std::size_t>(entry.size, 4 * KiB);
    const bool may_fit = entry.is_ignored ? cost <= std::min(max_ignored_file_size, ignored_budget)
                                          : is_readable(entry);
    if (may_fit && cost <= budget) {
      budget -= cost;
      if (entry.is_ignored) ignored_budget -= cost;
      chosen.push_back(files[candidate.index]);
      continue;
    }
    if (candidate.is_untracked) entry.id.clear();
    if (!entry.is_ignored) left_out.push_back(path);
  }
  return chosen;
}

/// A folder that a build tool has made anew is as good as the old one.
bool is_rebuilt(const Entry& old, const Entry& now) {
  return old.is_opaque && old.size == 0 && now.is_folder();
}

}  // namespace

void identify(Folder& root, const std::string& path, Entry& entry, const Entry& known,
              const Objects* keeper) {
  if (is_unchanged(entry, known) && (keeper == nullptr || keeper->has(known.id)))
    entry.id = known.id;
  else if (const auto content = content_of(root, path, entry))
    entry.id = keeper != nullptr ? keeper->put(*content) : id_of(*content);
}

Kept keep_contents(Folder& root, Tree& tree, const Tree& known, const Staged& staged,
                   const Objects& keeper, std::size_t budget) {
  std::vector<Item*> files = recall_ids(tree, known, staged);
  Kept kept;
  std::mutex noting;
  // Only its hash tells whether git has a tracked file.
  in_parallel(root, files.size(), by_files, [&](Folder& own, std::size_t i) {
    auto& [path, entry] = *files[i];
    if (!entry.id.empty() || !is_readable(entry) || staged.id_at(path).empty()) return;
    identify(own, path, entry);
    const std::lock_guard lock(noting);
    kept.has_learnt = true;
  });
  files = within_budget(files, staged, budget, kept.left_out);
  in_parallel(root, files.size(), by_files, [&](Folder& own, std::size_t i) {
    auto& [path, entry] = *files[i];
    if (keeper.has(entry.id)) return;
    entry.id.clear();
    identify(own, path, entry, {}, &keeper);
    const std::lock_guard lock(noting);
    kept.added += std::max<std::size_t>(entry.size, 4 * KiB);
    kept.has_learnt = true;
  });
  for (const Item* item : files) kept.ids.push_back(item->second.id);
  return kept;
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
      Entry now = found != listed.end() ? found->second : own.look_for(path, old);
      if (is_rebuilt(old, now)) return;
      if (old.is_settled && !old.is_folder() && now.mode == old.mode && now.stamp == old.stamp)
        return;
      now.is_ignored = old.is_ignored;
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
