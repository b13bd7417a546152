// raider-checkpoint: take back what a run did to the files, or let it work in a copy.
#include <unistd.h>

#include "common/json/jsonl.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/options.h"
#include "recording.h"
#include "replay.h"
#include "rescue.h"
#include "scratch.h"
#include "undo.h"

using namespace raider;

namespace {

constexpr std::string_view synopsis = R"(raider-checkpoint COMMAND [OPTION...]

  record                  make a checkpoint of what changes until the input ends
  list                    print the checkpoints, newest first
  undo [ID]               take back a checkpoint
  show ID PATH            print a file as it was before that checkpoint
  copy DIR                copy the root into an empty folder, and print the copy's path
  diff DIR                print what has changed in that copy
  save DIR                save those changes beside it
  hold NAME               keep a temporary folder for a copy until the input ends
  replay ID [-- OPTION...]  run a session again in a copy, with these options of raider)";

Exit record_changes(const std::string& root, const std::string& session) {
  const auto tell = [](const Json& told) {
    try {
      write_record(STDOUT_FILENO, told);
    } catch (const SysError&) {
      return;  // a raider that was killed needs its checkpoint most
    }
  };
  Recording recording(root, session,
                      [&](const std::string& text) { tell(record("notice", {{"text", text}})); });
  read_records(STDIN_FILENO, [&](const Json& told) {
    if (told["type"] == "change.none")
      recording.note_pause(told["from"].number(), told["to"].number());
    if (told["type"] != "change.due") return;
    if (!told.has("paths")) recording.before_any_change();
    for (const std::string& path : told["paths"].strings()) {
      try {
        recording.before_change_of(path);
      } catch (const Error& error) {
        tell(record("notice",
                    {{"text", fmt::format("undo will not cover '{}': {}", path, error.what())}}));
      }
    }
    tell(record("change.ready"));
  });
  if (const auto checkpoint = recording.finish()) tell(checkpoint->to_json());
  return Exit::ok;
}

Exit list_checkpoints(const std::string& root) {
  const std::optional<Store> store = Store::open(root);
  if (!store) return Exit::ok;
  for (const Checkpoint& checkpoint : store->list()) {
    Json paths = Json::array();
    for (const auto& [path, entry] : store->changes_of(checkpoint).after) paths.push(path);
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

}  // namespace

int main(int argc, char** argv) {
  return program_main(argc, argv, [](const Arguments& arguments) {
    std::string root = ".";
    std::string session;
    bool is_dry_run = false;
    const auto words = parse_or_help(
        synopsis,
        {{"-r, --root DIR", "the project", store(root)},
         {"--session ID", "record: the session that the changes belong to", store(session)},
         {"--dry-run", "undo: only say what would change", turn_on(is_dry_run)}},
        arguments);
    if (!words) return Exit::ok;
    if (!is_directory(root)) throw UsageError("the root '{}' is no directory", root);
    root = real_path(root);

    const Arguments& all = words->all;
    const auto is = [&](std::string_view command, std::size_t operands) {
      return all.size() == operands + 1 && all[0] == command;
    };
    if (is("undo", 0) || is("undo", 1)) return undo(root, all.size() > 1 ? all[1] : "", is_dry_run);
    if (is_dry_run) throw UsageError("--dry-run belongs to 'undo'");
    if (is("record", 0)) return record_changes(root, session);
    if (is("list", 0)) return list_checkpoints(root);
    if (is("copy", 1)) return copy_root(root, real_path(all[1]));
    if (words->before_dashes == 2 && all[0] == "replay")
      return replay(root, all[1], {all.begin() + 2, all.end()});
    if (is("diff", 1))
      print(diff_of_copy(real_path(all[1])));
    else if (is("save", 1))
      save_changes(real_path(all[1]));
    else if (is("show", 2))
      print(content_before(root, all[1], all[2]));
    else if (is("hold", 1))
      hold_scratch_folder(all[1]);
    else
      throw UsageError("unknown or incomplete command\nhint: see 'raider-checkpoint --help'");
    return Exit::ok;
  });
}
