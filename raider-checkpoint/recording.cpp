#include "recording.h"

#include <algorithm>

#include "common/clock.h"
#include "common/error.h"
#include "common/paths.h"

namespace raider {
namespace {

/// The times of files come from a clock that may lag by this much.
constexpr double tick_seconds = 0.011;

}  // namespace

Recording::Recording(const std::string& root, std::string session, const Warn& warn)
    : root_(root),
      repository_(root),
      store_(Store::create(root)),
      checkpoint_{.session = std::move(session)},
      started_(epoch_seconds() - tick_seconds) {
  try {
    if (repository_.may_exist()) take_snapshot();
  } catch (const Error& error) {
    snapshot_ = {};
    warn(fmt::format("undo will not cover what commands change: {}", error.what()));
  }
}

void Recording::take_snapshot() {
  snapshot_ = list_files(root_, true);
  if (snapshot_.skipped.contains(".")) return;
  if (keep_contents(root_, snapshot_.tree, store_.known_files(), repository_.indexed_ids(),
                    store_.objects(), max_added_size))
    store_.remember_files(snapshot_.tree);
  checkpoint_.head = repository_.head();
  checkpoint_.sees_commands = true;
}

void Recording::before_change_of(const std::string& path) {
  const std::string real = real_path(join_path(root_.path(), path));
  if (real == root_.path()) return before_any_change();
  const std::string relative = relative_to(real, root_.path());
  if (!is_recordable(relative)) {
    if (!is_among(relative, checkpoint_.omitted)) checkpoint_.omitted.push_back(relative);
    return;
  }
  if (root_.look_at(relative).is_folder()) before_any_change();
  // With the folders that a write would make.
  for (std::string step = relative; step != "." && !named_.contains(step); step = parent_of(step)) {
    Entry now = root_.look_at(step);
    if (now.is_folder() && step != relative) break;
    const Entry& old = entry_at(snapshot_.tree, step);
    const bool is_covered = checkpoint_.sees_commands && !snapshot_.skips(step) &&
                            !(old.is_unread() && old.is_same_as(now));
    if (!is_covered) identify(root_, step, now, {}, &store_.objects());
    named_[step] = is_covered ? old : now;
  }
}

Changes Recording::find_changes() {
  for (const auto& [path, entry] : named_) snapshot_.tree[path] = entry;
  if (!checkpoint_.sees_commands || !may_change_anything_) return changes_since(root_, named_, {});
  Tree listed;
  try {
    listed = list_files(root_, true, snapshot_.skipped).tree;
  } catch (const Error&) {
    listed = list_files(root_, false, snapshot_.skipped).tree;  // the run has broken the repository
  }
  Changes changes = changes_since(root_, snapshot_.tree, std::move(listed));
  omit_moved_in(changes);
  return changes;
}

/// A file that was moved here from where we did not look could not be put back, so to remove it
/// would destroy it.
void Recording::omit_moved_in(Changes& changes) {
  std::unordered_set<ino_t> inodes;
  for (const auto& [path, entry] : changes.before) inodes.insert(entry.inode);
  for (const auto& [path, entry] : Tree(changes.after)) {
    if (!entry.has_content() || changes.before[path].exists() || inodes.contains(entry.inode) ||
        root_.birth_of(path).value_or(started_) >= started_)
      continue;
    changes.remove(path);
    checkpoint_.omitted.push_back(path);
  }
}

std::optional<Checkpoint> Recording::finish() {
  const Changes changes = find_changes();
  Objects& objects = store_.objects();
  if (changes.before.empty() && checkpoint_.omitted.empty()) {
    if (objects.added() > 0) store_.prune();
    return std::nullopt;
  }
  // Git may prune what is only staged.
  objects.borrow(repository_, changes.before, max_added_size);
  if (checkpoint_.sees_commands &&
      std::ranges::count(store_.list(), checkpoint_.session, &Checkpoint::session) == 0) {
    const std::string tree = serialized(snapshot_.tree);
    checkpoint_.tree = id_of(tree);
    objects.put(checkpoint_.tree, tree);
  }
  store_.add(checkpoint_, changes);
  store_.prune();
  return checkpoint_;
}

}  // namespace raider
