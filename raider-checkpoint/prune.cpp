#include "prune.h"

#include <map>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "open_run.h"
#include "tree_parts.h"

namespace raider {
namespace {

constexpr std::size_t max_history_size = 512 * MiB;
/// So many checkpoints stay at any age, and so many of unattended runs at most.
constexpr std::size_t min_checkpoints = 100;
constexpr std::size_t max_unattended_checkpoints = 2000;
constexpr double keeping_seconds = 30 * 24 * 3600;
constexpr double recent_seconds = 7 * 24 * 3600;

constexpr std::size_t bytes_between_looks = 4 * MiB;
constexpr std::int64_t checkpoints_between_looks = 25;

double age_of(const Checkpoint& checkpoint) { return epoch_seconds() - checkpoint.time; }

bool is_protected(const Checkpoint& checkpoint) {
  return checkpoint.is_undo && age_of(checkpoint) <= keeping_seconds;
}

/// Returns those that stay, newest first.
std::vector<Checkpoint> remove_old_checkpoints(const Store& store) {
  std::vector<Checkpoint> staying;
  std::size_t unattended = 0;
  for (Checkpoint& checkpoint : store.list()) {
    const bool is_surplus =
        !checkpoint.is_attended && !checkpoint.is_undo && ++unattended > max_unattended_checkpoints;
    if (staying.size() >= min_checkpoints && (age_of(checkpoint) > keeping_seconds || is_surplus))
      store.remove(checkpoint);
    else
      staying.push_back(std::move(checkpoint));
  }
  return staying;
}

/// Chooses the objects that stay.
class Choice {
 public:
  explicit Choice(const Store& store)
      : store_(store), objects_(store.objects()), kept_(objects_of_open_runs(store)) {
    for (const auto& [path, entry] : store.known_files()) kept_.insert(entry.id);
  }

  /// Gives the room to the recent runs of a person, then to other recent runs from the smallest
  /// up, so that a batch crowds out only its own, then to older runs, and last to replays.
  Names finish(const std::vector<Checkpoint>& checkpoints) {
    std::multimap<std::size_t, Names> by_rank;
    for (const Checkpoint& checkpoint : checkpoints) {
      Names ids = contents_of(checkpoint);
      if (is_protected(checkpoint) || &checkpoint == checkpoints.data()) {
        kept_.merge(ids);
        continue;
      }
      const bool is_recent = age_of(checkpoint) <= recent_seconds;
      const std::size_t rank = !is_recent ? SIZE_MAX : checkpoint.is_attended ? 0 : cost_of(ids);
      by_rank.emplace(rank, std::move(ids));
    }
    for (auto& [rank, ids] : by_rank) keep_if_it_fits(std::move(ids));
    for (const Checkpoint& checkpoint : checkpoints) keep_tree_of(checkpoint);
    return std::move(kept_);
  }

 private:
  [[nodiscard]] Names contents_of(const Checkpoint& checkpoint) const {
    Names ids;
    try {
      for (const auto& [path, entry] : store_.changes_of(checkpoint).before) ids.insert(entry.id);
    } catch (const Error&) {
      return {};  // no undo can use it either
    }
    return ids;
  }

  [[nodiscard]] std::size_t cost_of(const Names& ids) const {
    std::size_t cost = 0;
    for (const std::string& id : ids) cost += kept_.contains(id) ? 0 : objects_.size_on_disk(id);
    return cost;
  }

  bool keep_if_it_fits(Names ids) {
    const std::size_t cost = cost_of(ids);
    if (cost > room_) return false;
    room_ -= cost;
    kept_.merge(ids);
    return true;
  }

  void keep_tree_of(const Checkpoint& checkpoint) {
    try {
      std::vector<std::string> parts{checkpoint.tree};
      if (!checkpoint.tree_parts.empty()) parts = parts_of(checkpoint.tree_parts, objects_);
      Names ids(parts.begin(), parts.end());
      ids.insert(checkpoint.tree_parts);
      if (!keep_if_it_fits(std::move(ids))) return;
      for (const std::string& part : parts) {
        if (part.empty() || !read_parts_.insert(part).second) continue;
        for (const auto& [path, entry] : parse_tree(objects_.get(part)))
          if (!kept_.contains(entry.id)) keep_if_it_fits({entry.id});
      }
    } catch (const Error&) {
      return;  // it has been given up before
    }
  }

  const Store& store_;
  const Objects& objects_;
  Names kept_;
  Names read_parts_;
  std::size_t room_ = max_history_size;
};

}  // namespace

void prune_if_due(const Store& store, std::size_t added, bool has_new_checkpoint) {
  const auto is_round_number = [&] {
    const std::string file = store.newest_file();
    return parse_integer(file.substr(0, file.find('-'))).value_or(1) % checkpoints_between_looks ==
           0;
  };
  if (added < bytes_between_looks && !(has_new_checkpoint && is_round_number())) return;
  const std::vector<Fd> alone = store.hold_alone();
  if (alone.empty()) return;
  store.objects().keep_only(Choice(store).finish(remove_old_checkpoints(store)));
}

}  // namespace raider
