// raider-checkpoint: take back what a run did to the files, or let it work in a copy.
#include <unistd.h>

#include "common/json/jsonl.h"
#include "common/os/capture.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/install.h"
#include "common/raider/options.h"
#include "record.h"
#include "replay.h"
#include "rescue.h"
#include "scratch.h"
#include "store.h"
#include "undo.h"

using namespace raider;

namespace {

constexpr std::string_view synopsis = R"(raider-checkpoint COMMAND [OPTION...]

  record                  make a checkpoint of what changes until the input ends
  list                    print the checkpoints, newest first
  undo [ID] [-- PATH...]  take back a checkpoint, or these paths of it
  show ID PATH            print a file as it was before that checkpoint
  copy DIR                copy the root into an empty folder, and print the copy's path
  diff DIR                print what has changed in that copy
  diff --session ID       print what that session has changed
  keep DIR                move what the diff of the copy cannot hold beside it
  save DIR                save both beside it
  hold NAME               keep a temporary folder for a copy until the input ends
  replay ID [-- OPTION...]  run a session again in a copy, with these options of raider)";

Exit list_checkpoints(const std::string& root) {
  const std::optional<Store> store = Store::open(root);
  if (!store) return Exit::ok;
  for (const Checkpoint& checkpoint : store->list()) {
    Json paths = Json::array();
    for (const auto& [path, entry] : store->changes_of(checkpoint).after)
      if (entry.tie != Tie::foreign) paths.push(path);
    Json row = checkpoint.to_json();
    write_record(STDOUT_FILENO, row.set("paths", paths));
  }
  return Exit::ok;
}

Exit copy_root(const std::string& root, const std::string& place) {
  if (!list_directory(place).empty()) throw UsageError("'{}' is not empty", place);
  make_directories(place, 0700);
  const std::string copy = make_copy(root, place);
  mark_copy(root, place, copy);
  print(copy + '\n');
  return Exit::ok;
}

struct CommandLine {
  std::string root = ".";
  /// This has what the options say of the run that is to be recorded.
  Checkpoint run;
  UndoRequest undo;

  std::vector<Option> options() {
    const auto since = [this](const std::string& text) {
      undo.since = parse_number(text);
      if (!undo.since) throw UsageError("--since takes seconds since the epoch, not '{}'", text);
    };
    const auto by_time = [this](const std::string& choice) {
      if (!is_among(choice, {"take", "leave", "stop"}))
        throw UsageError("--by-time takes 'take', 'leave' or 'stop', not '{}'", choice);
      undo.by_time = choice;
    };
    return {{"-r, --root DIR", "the project", store(root)},
            {"--session ID", "record, diff: the session", store(run.session)},
            {"--attended", "record: a person sits at the run", turn_on(run.is_attended)},
            {"--dry-run", "undo: only say what would change", turn_on(undo.is_dry_run)},
            {"--partial", "undo: go on without what cannot be restored", turn_on(undo.is_partial)},
            {"--since TIME", "undo: all runs of the session ID from then on", since},
            {"--by-time take|leave|stop", "undo: files that no tool or command named", by_time}};
  }
};

/// Only the journal knows which session is the last, since that one may have changed nothing.
std::string resolved(const std::string& root, const std::string& id) {
  if (id != "last") return id;
  const Captured last = capture({.argv = {find_program("raider-journal"), "last-run", "-r", root}});
  if (!last.ok()) throw UsageError("no session in '{}'", root);
  return Json::parse(last.out).string("id");
}

Exit undo_command(const std::string& root, UndoRequest request, const Words& words) {
  if (words.before_dashes > 2) throw UsageError("'undo' takes one id, and paths only after '--'");
  if (words.before_dashes == 2) request.id = resolved(root, words.all[1]);
  if (request.since && request.id.empty()) throw UsageError("--since needs the id of a session");
  request.paths.assign(words.all.begin() + static_cast<std::ptrdiff_t>(words.before_dashes),
                       words.all.end());
  return undo(root, request);
}

Exit carry_out(const CommandLine& line, const Words& words) {
  const std::string root = real_path(line.root);
  const Arguments& all = words.all;
  const auto is = [&](std::string_view command, std::size_t operands) {
    return all.size() == operands + 1 && all[0] == command;
  };
  if (words.before_dashes > 0 && all[0] == "undo") return undo_command(root, line.undo, words);
  if (line.undo.is_dry_run || line.undo.is_partial || line.undo.since || !line.undo.by_time.empty())
    throw UsageError("--dry-run, --partial, --since and --by-time belong to 'undo'");
  if (is("record", 0)) return record_changes(root, line.run);
  if (is("list", 0)) return list_checkpoints(root);
  if (is("copy", 1)) return copy_root(root, real_path(all[1]));
  if (words.before_dashes == 2 && all[0] == "replay")
    return replay(root, all[1], {all.begin() + 2, all.end()});
  if (is("diff", 1))
    print(diff_of_copy(real_path(all[1])));
  else if (is("diff", 0) && !line.run.session.empty())
    print(diff_of_session(root, resolved(root, line.run.session)));
  else if (is("keep", 1))
    keep_rest(real_path(all[1]));
  else if (is("save", 1))
    save_changes(real_path(all[1]));
  else if (is("show", 2))
    print_earlier_file(root, all[1], all[2]);
  else if (is("hold", 1))
    hold_scratch_folder(all[1]);
  else
    throw UsageError("unknown or incomplete command\nhint: see 'raider-checkpoint --help'");
  return Exit::ok;
}

}  // namespace

int main(int argc, char** argv) {
  return program_main(argc, argv, [](const Arguments& arguments) {
    CommandLine line;
    const auto words = parse_or_help(synopsis, line.options(), arguments);
    if (!words) return Exit::ok;
    if (!is_directory(line.root)) throw UsageError("the root '{}' is no directory", line.root);
    return carry_out(line, *words);
  });
}
