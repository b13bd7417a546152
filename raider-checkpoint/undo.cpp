#include "undo.h"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "common/os/clock.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "common/text/words.h"
#include "open_run.h"
#include "patch.h"
#include "plan.h"
#include "prune.h"
#include "snapshot.h"

namespace raider {
namespace {

constexpr std::string_view only_file_tools =
    "only the file tools' changes are recorded here, not those of commands: that takes a git work "
    "tree";

std::string from_root(const std::string& root, const std::string& path) {
  const std::string whole = normal_path(join_path(root, path));
  return whole == root ? "." : relative_to(whole, root);
}

/// Returns the checkpoints, newest first, once those of killed runs are in.
std::vector<Checkpoint> settled_list(const Store& store) {
  await_killed_runs(store);
  settle_dead_runs(store);
  return store.list();
}

std::string shown(const std::string& path, const Entry& entry) {
  return replace_all(plain_text(path), "\n", " ") + (entry.is_folder() ? "/" : "");
}

std::string report(const Plan& plan, bool is_dry_run) {
  const Names sources = sources_of(plan.moves);
  std::string text;
  for (const auto& [path, wanted] : plan.changes.after) {
    if (!wanted.exists() && sources.contains(path)) continue;
    const auto move = plan.moves.find(path);
    const bool is_move = move != plan.moves.end() && move->second != path;
    const char* verb = is_move ? "move" : wanted.exists() ? "restore" : "remove";
    text += fmt::format("{}{}{} {}{}\n", is_dry_run ? "would " : "", verb, is_dry_run ? "" : "d",
                        is_move ? shown(move->second, wanted) + " back to " : "",
                        shown(path, wanted.exists() ? wanted : plan.changes.before.at(path)));
  }
  return text;
}

/// Returns "take" or "leave".
std::string ask_terminal(const std::string& question) {
  print_aside(question + " [y/n] ");
  std::array<char, 256> line{};
  const std::string_view answer = trim({line.data(), read_some(STDIN_FILENO, line)});
  const std::optional<bool> is_yes = answer.empty() ? std::nullopt : parse_flag(answer);
  if (!is_yes) throw Error("nothing is undone");
  return *is_yes ? "take" : "leave";
}

class Undo {
 public:
  Undo(const std::string& root, const Store& store, std::vector<Checkpoint> targets,
       const UndoRequest& request)
      : root_(root),
        store_(store),
        targets_(std::move(targets)),
        request_(request),
        recorded_(Recorded::of(store, targets_)),
        selection_{.is_partial = request.is_partial} {
    for (const std::string& path : request.paths) selection_.paths.push_back(from_root(root, path));
  }

  Exit run() {
    std::string by_time = request_.by_time;
    const bool may_ask = by_time == "stop" || (by_time.empty() && ::isatty(STDIN_FILENO) != 0 &&
                                               ::isatty(STDERR_FILENO) != 0);
    if (const std::string question = may_ask && !request_.is_dry_run ? question_to_ask() : "";
        !question.empty()) {
      if (by_time == "stop") {
        print(question + '\n');
        return Exit::locked;
      }
      by_time = ask_terminal(question);
    }
    selection_.leaves_by_time = by_time == "leave";

    Fd hold = store_.hold();
    Plan plan = checked_plan();
    const std::string redo = request_.is_dry_run ? "" : carry_out(plan);
    hold.close();
    print(report(plan, request_.is_dry_run));
    remark_on(plan, redo);
    if (!redo.empty()) prune_if_due(store_, 0, true);
    return Exit::ok;
  }

 private:
  std::string question_to_ask() {
    const Fd hold = store_.hold();
    const Plan plan = checked_plan();
    if (plan.by_time.empty()) return "";
    return fmt::format(
        "No tool or command of the run named {}. It changed while a command ran, so it may be "
        "someone else's work. Take it back too?",
        some_of(plan.by_time));
  }

  /// The hints name the checkpoint, since a plain undo may mean another one by then.
  [[nodiscard]] std::string command() const {
    return request_.since ? "raider-checkpoint undo " + targets_[0].session +
                                fmt::format(" --since {}", *request_.since)
                          : "raider undo " + targets_[0].id;
  }

  Plan checked_plan() {
    if (!request_.is_partial && std::ranges::any_of(targets_, &Checkpoint::is_broken))
      throw Error(
          "nothing is undone, since the recording of that run broke off\nhint: '{} --partial' "
          "passes over it",
          command());
    store_.objects().borrow(Repository(root_.path()), recorded_.changes.before);
    Plan plan = Plan::make(root_, recorded_, selection_, store_.objects());
    if (!plan.lost.empty())
      throw Error(
          "nothing is undone, since there is no copy to restore of {0}\nhint: '{1} -- PATH...' "
          "takes back chosen files, and '{1} --partial' all that can be, keeping what commands "
          "made",
          some_of(plan.lost), command());
    if (!plan.conflicts.empty())
      throw Error(
          "nothing is undone, since this has changed in the meantime: {}\nhint: first undo any "
          "later run, or take back other files with '{} -- PATH...'",
          some_of(plan.conflicts), command());
    return plan;
  }

  /// Returns the id of the checkpoint that takes back this undo.
  std::string carry_out(Plan& plan) {
    const Objects& objects = store_.objects();
    const Names sources = sources_of(plan.moves);
    for (auto& [path, wanted] : plan.changes.after) {
      wanted.tie = Tie::tool;
      // Damage shows before any write.
      if (wanted.is_hashed() && !plan.moves.contains(path)) (void)objects.get(wanted.id);
      if (Entry& now = plan.changes.before.at(path); now.has_content() && !sources.contains(path))
        objects.take_over(root_, path, now);
    }
    Checkpoint redo{
        .time = epoch_seconds(), .is_undo = true, .sees_commands = targets_[0].sees_commands};
    for (const Checkpoint& target : targets_)
      if (request_.paths.empty()) redo.undoes.push_back(target.id);
    // Stored first, so that an undo that breaks off can be undone as well.
    store_.add(redo, plan.changes);
    try {
      apply(root_, plan.changes, plan.moves, [&](const std::string& path, const Entry& entry) {
        objects.restore(root_, path, entry);
      });
    } catch (const Error& error) {
      throw Error("{}\nhint: 'raider undo {}' goes on from here, and 'raider undo {}' goes back",
                  error.what(), targets_[0].id, redo.id);
    }
    return redo.id;
  }

  void remark_on(const Plan& plan, const std::string& redo) const {
    const auto remark = [](std::string_view text, const std::vector<std::string>& paths) {
      if (!paths.empty()) warn(fmt::format("{}: {}", text, some_of(paths)));
    };
    if (!targets_[0].sees_commands) warn(only_file_tools);
    for (const Checkpoint& target : request_.paths.empty() ? targets_ : std::vector<Checkpoint>{}) {
      remark("not recorded, and left as it is", target.omitted);
      remark("changed by someone else during the run, and left as it is", target.foreign);
    }
    remark("left as it is", plan.left);
    remark("tied to the run only by the time of the change", plan.by_time);
    if (plan.changes.after.empty())
      warn("no file needed a change");
    else if (!redo.empty())
      warn(fmt::format(
          "for 30 days, 'raider undo {0}' brings the changes back, and 'raider-checkpoint show {0} "
          "PATH' prints a file as it was until now",
          redo));
  }

  Folder root_;
  const Store& store_;
  const std::vector<Checkpoint> targets_;
  const UndoRequest& request_;
  const Recorded recorded_;
  Selection selection_;
};

}  // namespace

Exit undo(const std::string& root, const UndoRequest& request) {
  const std::optional<Store> store = Store::open(root);
  const Fd lock = store ? store->lock_for_undo() : Fd();
  const std::vector<Checkpoint> all = store ? settled_list(*store) : std::vector<Checkpoint>{};
  if (!request.since && all.empty())
    throw Error("nothing to undo in '{}'{}", root,
                Repository(root).may_exist() ? "" : fmt::format("; {}", only_file_tools));
  std::vector<Checkpoint> targets = request.since ? standing_since(all, request.id, *request.since)
                                                  : std::vector{choose_checkpoint(all, request.id)};
  if (store && !targets.empty()) return Undo(root, *store, std::move(targets), request).run();
  warn("no file needed a change");
  return Exit::ok;
}

void print_earlier_file(const std::string& root, const std::string& id, const std::string& path) {
  const std::optional<Store> store = Store::open(root);
  if (!store) throw UsageError("no changes are recorded in '{}'", root);
  const Checkpoint checkpoint = choose_checkpoint(store->list(), id);
  const std::string relative = from_root(root, path);
  const Entry entry = entry_at(store->changes_of(checkpoint).before, relative);
  if (!store->objects().can_restore(entry))
    throw Error("the checkpoint '{}' has no earlier content of '{}'", checkpoint.id, relative);
  store->objects().print(entry);
}

std::string diff_of_session(const std::string& root, const std::string& session) {
  const std::optional<Store> store = Store::open(root);
  if (!store) return "";
  const Fd hold = store->hold();
  const Changes recorded = Recorded::of(*store, standing_since(store->list(), session, 0)).changes;
  Tree before;
  for (const auto& [path, left] : recorded.after)
    if (left.tie != Tie::foreign && !left.is_ignored && is_recordable(path))
      before[path] = recorded.before.at(path);
  store->objects().borrow(Repository(root), before);
  Folder folder(root);
  Changes changes = changes_since(folder, before, {});
  std::vector<std::string> left_out;
  for (const auto& [path, old] : changes.before)
    if ((old.has_content() && !store->objects().has(old.id)) || changes.after[path].is_unread())
      left_out.push_back(path);
  for (const std::string& path : left_out) changes.remove(path);
  if (!left_out.empty()) warn("not in the diff, for want of a copy: " + some_of(left_out));
  return patch_of(changes, store->objects(), folder, std::nullopt);
}

}  // namespace raider
