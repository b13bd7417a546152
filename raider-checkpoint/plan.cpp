#include "plan.h"

#include <algorithm>

#include "common/os/error.h"
#include "snapshot.h"

namespace raider {
namespace {

bool lies_in(const std::string& path, const std::string& top) {
  return top == "." ||
         (path.starts_with(top) && (path.size() == top.size() || path[top.size()] == '/'));
}

/// Whether something was only added at the end since, as to a log.
bool has_only_grown(Folder& root, const std::string& path, const Entry& then, const Entry& now) {
  if (!S_ISREG(then.mode) || !S_ISREG(now.mode) || now.size <= then.size) return false;
  if (!then.is_hashed() || !now.is_hashed()) return now.inode == then.inode;
  return id_of(std::string_view(root.read(path, now)).substr(0, then.size)) == then.id;
}

class Planner {
 public:
  Planner(Folder& root, const Recorded& recorded, const Selection& selection,
          const Objects& objects)
      : root_(root), recorded_(recorded), selection_(selection), objects_(objects) {}

  Plan finish() {
    for (const auto& [path, wanted] : recorded_.changes.before) compare(path, wanted);
    plan_.moves = find_moves(plan_.changes);
    keep_only([this](const std::string& path) { return is_selected(path); });
    find_losses();
    if (selection_.is_partial && !plan_.lost.empty()) go_on_without_losses();
    for (std::string& path : settle_folders(root_, plan_.changes, plan_.moves))
      plan_.conflicts.push_back(std::move(path));
    for (const auto& [path, wanted] : plan_.changes.after)
      if (is_only_by_time(path) &&
          (wanted.has_content() || plan_.changes.before[path].has_content()))
        plan_.by_time.push_back(path);
    return std::move(plan_);
  }

 private:
  [[nodiscard]] Tie tie_of(const std::string& path) const {
    return is_among(path, selection_.paths) ? Tie::tool : recorded_.changes.after.at(path).tie;
  }

  [[nodiscard]] bool is_only_by_time(const std::string& path) const {
    return tie_of(path) == Tie::time;
  }

  [[nodiscard]] bool is_selected(const std::string& path) const {
    const bool is_folder = recorded_.changes.before.at(path).is_folder();
    if (selection_.leaves_by_time && is_only_by_time(path) && !is_folder) return false;
    return selection_.paths.empty() ||
           std::ranges::any_of(selection_.paths, [&](const std::string& top) {
             return lies_in(path, top) || (is_folder && lies_in(top, path));
           });
  }

  void compare(const std::string& path, const Entry& wanted) {
    if (tie_of(path) == Tie::foreign) return;
    const Entry& left = recorded_.changes.after.at(path);
    Entry now = root_.look_for(path, left);
    if (!now.is_opaque && wanted.is_opaque) now = root_.look_for(path, wanted);
    now.is_ignored = left.is_ignored;
    identify(root_, path, now, left);
    if (now.is_same_as(wanted)) return;
    // Where an undo broke off between removing a folder and writing the file, or the reverse.
    const bool is_halfway = !now.exists() && wanted.is_folder() != left.is_folder();
    if ((now.is_same_as(left) || is_halfway) && !recorded_.changed_between.contains(path))
      return plan_.changes.add(path, now, wanted);
    if (!is_selected(path)) return;
    const bool is_log =
        recorded_.left_running && left.tie != Tie::tool && has_only_grown(root_, path, left, now);
    const bool may_stay = (left.is_ignored || is_log) && !is_among(path, selection_.paths);
    (may_stay ? plan_.left : plan_.conflicts).push_back(path);
  }

  /// Both ends of a move stay if one does.
  void keep_only(const std::function<bool(const std::string&)>& is_wanted) {
    std::multimap<std::string, std::string> partners(plan_.moves.begin(), plan_.moves.end());
    for (const auto& [to, from] : plan_.moves) partners.emplace(from, to);
    std::vector<std::string> waiting;
    for (const auto& [path, entry] : plan_.changes.after)
      if (is_wanted(path)) waiting.push_back(path);
    Changes kept;
    while (!waiting.empty()) {
      const std::string path = std::move(waiting.back());
      waiting.pop_back();
      if (!kept.after.emplace(path, plan_.changes.after.at(path)).second) continue;
      kept.before.emplace(path, plan_.changes.before.at(path));
      for (auto [partner, last] = partners.equal_range(path); partner != last; ++partner)
        waiting.push_back(partner->second);
    }
    plan_.changes = std::move(kept);
    std::erase_if(plan_.moves,
                  [this](const auto& move) { return !plan_.changes.after.contains(move.first); });
  }

  static bool can_be_kept(const Entry& now) {
    return !now.is_unread() || (now.size > max_file_size && S_ISREG(now.mode));
  }

  void find_losses() {
    const Names sources = sources_of(plan_.moves);
    for (const auto& [path, wanted] : plan_.changes.after) {
      const bool comes_back =
          plan_.moves.contains(path) ||
          (wanted.has_content() ? objects_.can_restore(wanted) : !wanted.is_opaque);
      if (!comes_back || !(sources.contains(path) || can_be_kept(plan_.changes.before[path])))
        plan_.lost.push_back(path);
    }
  }

  void go_on_without_losses() {
    const Names sources = sources_of(plan_.moves);
    const Names lost(plan_.lost.begin(), plan_.lost.end());
    plan_.lost.clear();
    for (const auto& [path, wanted] : Tree(plan_.changes.after)) {
      const bool is_new = !wanted.exists() && plan_.changes.before[path].has_content() &&
                          !sources.contains(path) && tie_of(path) != Tie::tool;
      if (!lost.contains(path) && !is_new) continue;
      plan_.left.push_back(path);
      if (sources.contains(path)) {
        plan_.changes.after[path] = {};
      } else if (!plan_.moves.contains(path)) {
        plan_.changes.remove(path);
      } else {
        plan_.lost.push_back(path);  // a move would replace what cannot be read
      }
    }
  }

  Folder& root_;
  const Recorded& recorded_;
  const Selection& selection_;
  const Objects& objects_;
  Plan plan_;
};

}  // namespace

Recorded Recorded::of(const Store& store, const std::vector<Checkpoint>& checkpoints) {
  Recorded recorded;
  auto& [before, after] = recorded.changes;
  for (const Checkpoint& checkpoint : checkpoints) {
    recorded.left_running = recorded.left_running || checkpoint.left_running;
    const Changes older = store.changes_of(checkpoint);
    for (const auto& [path, left] : older.after) {
      const auto newer = after.find(path);
      if (newer == after.end() || newer->second.tie == Tie::foreign) {
        after[path] = left;
      } else if (left.tie == Tie::foreign) {
        continue;
      } else {
        if (!before[path].is_same_as(left)) recorded.changed_between.insert(path);
        newer->second.tie = std::min(newer->second.tie, left.tie);
      }
      before[path] = older.before.at(path);
    }
  }
  return recorded;
}

Plan Plan::make(Folder& root, const Recorded& recorded, const Selection& selection,
                const Objects& objects) {
  for (const std::string& top : selection.paths)
    if (std::ranges::none_of(recorded.changes.after,
                             [&](const auto& item) { return lies_in(item.first, top); }))
      throw UsageError(
          "no change of '{}' is recorded in that run\nhint: see 'raider undo --dry-run'",
          one_line(top, 200));
  return Planner(root, recorded, selection, objects).finish();
}

}  // namespace raider
