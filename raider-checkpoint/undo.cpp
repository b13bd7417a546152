#include "undo.h"

#include <algorithm>

#include "common/os/paths.h"
#include "common/raider/program.h"
#include "restore.h"
#include "snapshot.h"
#include "store.h"

namespace raider {
namespace {

constexpr std::string_view only_file_tools =
    "only the file tools' changes are recorded here, not those of commands: that takes a git work "
    "tree";

struct Plan {
  /// From how things are now.
  Changes changes;
  std::vector<std::string> conflicts;
  /// Their old content was not kept, or their new content could not be.
  std::vector<std::string> unkept;
};

Plan plan_undo(Folder& root, const Changes& recorded, Objects& objects, bool keeps) {
  Plan plan;
  std::size_t kept = 0;
  for (const auto& [path, wanted] : recorded.before) {
    const Entry& left = recorded.after.at(path);
    Entry now = root.look_at(path);
    identify(root, path, now, left);
    if (now.is_same_as(wanted)) continue;
    // Where an undo broke off between removing a folder and writing the file, or the reverse.
    const bool is_halfway = !now.exists() && wanted.is_folder() != left.is_folder();
    if (now.is_unread() || (wanted.has_content() && !objects.has(wanted.id)) ||
        kept + now.size > max_added_size) {
      plan.unkept.push_back(path);
    } else if (!now.is_same_as(left) && !is_halfway) {
      plan.conflicts.push_back(path);
    } else {
      kept += now.size;
      plan.changes.add(path, now, wanted);
    }
  }
  for (std::string& path : settle_folders(root, plan.changes))
    plan.conflicts.push_back(std::move(path));
  if (!keeps || !plan.conflicts.empty()) return plan;
  for (auto& [path, now] : plan.changes.before) {
    const Entry& wanted = plan.changes.after.at(path);
    if (wanted.has_content()) (void)objects.get(wanted.id);  // damage shows before any write
    identify(root, path, now, Entry(now), &objects);
    if (now.has_content()) (void)objects.get(now.id);  // nothing goes without a good copy
  }
  return plan;
}

std::string report(const Changes& changes, bool is_dry_run) {
  std::string text;
  for (const auto& [path, wanted] : changes.after)
    text += fmt::format(
        "{}{}{} {}{}\n", is_dry_run ? "would " : "", wanted.exists() ? "restore" : "remove",
        is_dry_run ? "" : "d", replace_all(plain_text(path), "\n", " "),
        (wanted.exists() ? wanted : changes.before.at(path)).is_folder() ? "/" : "");
  return text;
}

}  // namespace

Exit undo(const std::string& root_path, const std::string& id, bool is_dry_run) {
  const Repository repository(root_path);
  std::optional<Store> store = Store::open(root_path);
  const Fd lock = store ? store->lock_for_undo() : Fd();
  const std::vector<Checkpoint> all = store ? store->list() : std::vector<Checkpoint>{};
  if (!store || all.empty())
    throw Error("nothing to undo in '{}'{}{}", root_path, repository.may_exist() ? "" : "; ",
                repository.may_exist() ? "" : only_file_tools);

  const Checkpoint target = choose_checkpoint(all, id);
  const Changes recorded = store->changes_of(target);
  Objects& objects = store->objects();
  objects.borrow(repository, recorded.before);
  Folder root(root_path);
  const Plan plan = plan_undo(root, recorded, objects, !is_dry_run);
  if (!plan.conflicts.empty())
    throw Error(
        "nothing is undone, since this has changed in the meantime: {}\nhint: first undo any later "
        "run, or put the file back as the run left it",
        some_of(plan.conflicts));

  Checkpoint redo{.undoes = target.id, .sees_commands = target.sees_commands};
  // Stored first, so that an undo that breaks off can be undone as well.
  if (!is_dry_run) {
    store->add(redo, plan.changes);
    try {
      apply(root, plan.changes, [&](const std::string& object) { return objects.get(object); });
    } catch (const Error& error) {
      throw Error("{}\nhint: 'raider undo {}' goes on from here", error.what(), target.id);
    }
    store->prune();
  }
  print(report(plan.changes, is_dry_run));
  if (!target.sees_commands) warn(only_file_tools);
  if (!target.omitted.empty()) warn("not recorded, and left as it is: " + some_of(target.omitted));
  if (!target.foreign.empty())
    warn("changed by someone else during the run, and left as it is: " + some_of(target.foreign));
  if (!plan.unkept.empty())
    warn("left as it is, for want of a copy (too large or unreadable): " + some_of(plan.unkept));
  if (plan.changes.after.empty())
    warn("no file needed a change");
  else if (!is_dry_run)
    warn(fmt::format(
        "'raider undo {0}' brings the changes back, and 'raider-checkpoint show {0} PATH' prints a "
        "file as it was until now",
        redo.id));
  return plan.unkept.empty() ? Exit::ok : Exit::failed;
}

std::string content_before(const std::string& root, const std::string& id,
                           const std::string& path) {
  std::optional<Store> store = Store::open(root);
  if (!store) throw UsageError("no changes are recorded in '{}'", root);
  const Checkpoint checkpoint = choose_checkpoint(store->list(), id);
  const std::string relative = relative_to(normal_path(join_path(root, path)), root);
  const Entry entry = entry_at(store->changes_of(checkpoint).before, relative);
  if (!store->objects().has(entry.id))
    throw Error("the checkpoint '{}' has no earlier content of '{}'", checkpoint.id, relative);
  return store->objects().get(entry.id);
}

}  // namespace raider
