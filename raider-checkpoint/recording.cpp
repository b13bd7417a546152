#include "recording.h"

#include <algorithm>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/paths.h"
#include "parallel.h"
#include "snapshot.h"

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
  Tree known;
  Staged staged;
  side_by_side([&] { snapshot_ = list_files(root_, true); },
               [&] {
                 checkpoint_.head = repository_.head();
                 staged = repository_.staged();
                 known = store_.known_files();
               });
  if (snapshot_.skipped.contains(".")) return;
  if (keep_contents(root_, snapshot_.tree, known, staged, store_.objects(), max_added_size))
    store_.remember_files(snapshot_.tree);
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
                            !is_foreign(now) && !(old.is_unread() && old.is_same_as(now));
    if (!is_covered) identify(root_, step, now, {}, &store_.objects());
    named_[step] = is_covered ? old : now;
  }
}

Changes Recording::find_changes() {
  for (const auto& [path, entry] : named_) snapshot_.tree[path] = entry;
  if (!checkpoint_.sees_commands || !may_change_anything_) return changes_since(root_, named_, {});
  Tree listed;
  try {
    if (snapshot_.may_lack_paths_of(root_))
      listed = list_files(root_, true, snapshot_.skipped).tree;
  } catch (const Error&) {
    listed = list_files(root_, false, snapshot_.skipped).tree;  // the run has broken the repository
  }
  Changes changes = changes_since(root_, snapshot_.tree, listed);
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

bool Recording::is_foreign(const Entry& entry) const {
  const auto [seconds, nanoseconds] = entry.changed;
  const double changed = static_cast<double>(seconds) + static_cast<double>(nanoseconds) / 1e9;
  const double lag = nanoseconds == 0 ? 2 : tick_seconds;  // some file systems count whole seconds
  return entry.has_content() && std::ranges::any_of(pauses_, [&](const auto& pause) {
           return changed > pause.first && changed + lag < pause.second;
         });
}

void Recording::omit_foreign(Changes& changes) {
  for (const auto& [path, entry] : changes.after)
    if (is_foreign(entry)) checkpoint_.foreign.push_back(path);
  for (const std::string& path : checkpoint_.foreign) changes.remove(path);
}

std::optional<Checkpoint> Recording::finish() {
  Changes changes = find_changes();
  omit_foreign(changes);
  Objects& objects = store_.objects();
  if (changes.before.empty() && checkpoint_.omitted.empty() && checkpoint_.foreign.empty()) {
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
