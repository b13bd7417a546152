#include "recording.h"

#include <algorithm>
#include <unordered_map>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/paths.h"
#include "ignored.h"
#include "parallel.h"
#include "prune.h"
#include "restore.h"
#include "snapshot.h"
#include "tree_parts.h"

namespace raider {
namespace {

/// This is the room for what git does not have of one snapshot.
constexpr std::size_t snapshot_budget = 256 * MiB;

Checkpoint starting_now(Checkpoint checkpoint) {
  checkpoint.time = epoch_seconds();
  return checkpoint;
}

/// An ignored log that has only grown has lost nothing, and must not stand in the way of an undo.
void omit_grown_logs(Changes& changes) {
  std::vector<std::string> logs;
  for (const auto& [path, old] : changes.before)
    if (const Entry& now = changes.after.at(path); old.is_ignored && old.is_unread() &&
                                                   path.ends_with(".log") &&
                                                   now.inode == old.inode && now.size > old.size)
      logs.push_back(path);
  for (const std::string& path : logs) changes.remove(path);
}

}  // namespace

Recording::Recording(const std::string& root, Checkpoint checkpoint, Store::Warn warn)
    : root_(root),
      repository_(root),
      warn_(std::move(warn)),
      store_(Store::create(root, warn_)),
      checkpoint_(starting_now(std::move(checkpoint))),
      open_run_(store_, checkpoint_),
      attribution_(store_, checkpoint_.time) {
  settle_dead_runs(store_);
  try {
    if (repository_.may_exist()) take_snapshot();
  } catch (const Error& error) {
    snapshot_ = {};
    warn_(fmt::format("undo will not cover what commands change: {}", error.what()));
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
  snapshot_.tree.merge(list_ignored(root_, snapshot_.skipped));

  const Fd hold = store_.hold();
  const Kept kept =
      keep_contents(root_, snapshot_.tree, known, staged, store_.objects(), snapshot_budget);
  open_run_.rely_on(kept.ids);
  added_ += kept.added;
  std::vector<std::string> news = kept.left_out;
  std::erase_if(news, [&](const std::string& path) {
    const Entry& old = entry_at(known, path);
    return old.exists() && old.id == snapshot_.tree.at(path).id;
  });
  if (!news.empty())
    warn_(fmt::format(
        "undo cannot bring back {}: it has no room for a file over {}, or for more than {} that "
        "git does not have",
        some_of(news), size_text(max_file_size), size_text(snapshot_budget)));
  if (kept.has_learnt || !news.empty()) store_.remember_files(snapshot_.tree);
  checkpoint_.sees_commands = true;
}

void Recording::claim(const Json& claim) {
  attribution_.add_claim(claim);
  open_run_.claim(claim);
}

void Recording::before_any_change(std::string_view command) {
  may_change_anything_ = true;
  claim(Claims::of_command(command));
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
  claim(Json::object({{"path", relative}}));
  const Fd hold = store_.hold();
  // With the folders that a write would make.
  for (std::string step = relative; step != "." && !named_.contains(step); step = parent_of(step)) {
    const Entry& old = entry_at(snapshot_.tree, step);
    Entry now = root_.look_for(step, old);
    if (now.is_folder() && step != relative) break;
    if (step != relative) claim(Json::object({{"path", step}}));
    const bool is_covered = checkpoint_.sees_commands && (old.exists() || !snapshot_.skips(step)) &&
                            !attribution_.is_from_a_pause(now) &&
                            !(old.is_unread() && old.is_same_as(now));
    if (!is_covered) {
      identify(root_, step, now, {}, &store_.objects());
      open_run_.rely_on({now.id});
      added_ += now.size;
    }
    named_[step] = is_covered ? old : now;
    named_[step].is_ignored = false;
  }
}

Changes Recording::find_changes() {
  for (const auto& [path, entry] : named_) snapshot_.tree[path] = entry;
  if (!checkpoint_.sees_commands || !may_change_anything_) return changes_since(root_, named_, {});
  Listing listing{.skipped = snapshot_.skipped};
  try {
    if (snapshot_.may_lack_paths_of(root_)) listing = list_files(root_, true, snapshot_);
  } catch (const Error&) {
    listing = list_files(root_, false, snapshot_);  // the run has broken the repository
  }
  Changes changes = changes_since(root_, snapshot_.tree, listing.tree);
  omit_grown_logs(changes);
  omit_moved_in(changes);
  add_moved_out_of_sight(changes, listing.skipped);
  return changes;
}

/// What is new in an ignored place is no part of a checkpoint, unless it was moved there.
void Recording::add_moved_out_of_sight(Changes& changes, const Names& skipped) {
  std::unordered_map<ino_t, Entry> gone;
  for (const auto& [path, old] : changes.before)
    if (old.is_opaque || old.is_unread() || (old.has_content() && !changes.after[path].exists()))
      gone[old.inode] = old;
  if (gone.empty()) return;
  const Tree ignored = list_ignored(root_, skipped);
  for (const auto& [path, listed] : ignored) {
    const auto old = gone.find(listed.inode);
    if (old == gone.end() || snapshot_.tree.contains(path)) continue;
    Entry now = root_.look_for(path, old->second);
    if (!now.is_same_object(old->second)) continue;
    now.id = old->second.id;
    changes.add(path, {}, now);
    for (std::string step = parent_of(path);
         ignored.contains(step) && !snapshot_.tree.contains(step); step = parent_of(step))
      changes.add(step, {}, ignored.at(step));
  }
}

/// A file that was moved here from where we did not look could not be put back, so to remove it
/// would destroy it.
void Recording::omit_moved_in(Changes& changes) {
  const auto started = static_cast<std::uint64_t>((checkpoint_.time - tick_seconds) * 1e9);
  std::unordered_set<ino_t> inodes;
  for (const auto& [path, entry] : changes.before) inodes.insert(entry.inode);
  for (const auto& [path, entry] : Tree(changes.after)) {
    if (!entry.has_content() || changes.before[path].exists() || inodes.contains(entry.inode))
      continue;
    if (const std::uint64_t birth = root_.birth_of(path); birth == 0 || birth >= started) continue;
    changes.remove(path);
    checkpoint_.omitted.push_back(path);
  }
}

void Recording::save(const Changes& changes) {
  const Fd hold = store_.hold();
  const Objects& objects = store_.objects();
  // Git may prune what is only staged.
  added_ += objects.borrow(repository_, changes.before, snapshot_budget);
  // Both ids start with a time, so a checkpoint that is older than the session is not its own.
  const std::string_view session_time = std::string_view(checkpoint_.session).substr(0, 15);
  const auto may_be_ours = [&](const std::string& file) {
    return file.substr(file.find('-') + 1) >= session_time;
  };
  if (checkpoint_.sees_commands &&
      std::ranges::count(store_.list(may_be_ours), checkpoint_.session, &Checkpoint::session) == 0)
    checkpoint_.tree_parts = store_in_parts(snapshot_.tree, objects);
  store_.add(checkpoint_, changes);
}

void Recording::warn_of_losses(const Changes& changes) {
  const Moves moves = find_moves({changes.after, changes.before});
  std::vector<std::string> lost;
  for (const auto& [path, old] : changes.before)
    if ((old.is_opaque || old.is_unread()) && !moves.contains(path) &&
        changes.after.at(path).tie != Tie::foreign)
      lost.push_back(path);
  if (!lost.empty())
    warn_("this run has deleted or changed what undo cannot bring back: " + some_of(lost));
}

std::optional<Checkpoint> Recording::finish(bool leaves_processes) {
  checkpoint_.left_running = leaves_processes;
  Changes changes = find_changes();
  attribution_.tie(changes, open_run_);
  for (const auto& [path, entry] : changes.after)
    if (entry.tie == Tie::foreign && !entry.is_folder()) checkpoint_.foreign.push_back(path);
  const bool has_changes = !changes.before.empty() || !checkpoint_.omitted.empty();
  if (has_changes) save(changes);
  open_run_.close();
  warn_of_losses(changes);
  prune_if_due(store_, added_, has_changes);
  return has_changes ? std::optional(checkpoint_) : std::nullopt;
}

}  // namespace raider
