#include "stages/scratch_copy.h"

#include <unistd.h>

#include "common/os/capture.h"
#include "common/os/paths.h"
#include "common/raider/install.h"
#include "common/raider/scratch_folder.h"
#include "common/text/terminal_text.h"

namespace raider {
namespace {

/// It works in `place`, whose holder then waits for it and tidies up after it.
std::string ask_checkpoint(Arguments arguments, const std::string& place) {
  arguments.insert(arguments.begin(), absolute_path(find_program("raider-checkpoint")));
  arguments.push_back(place);
  Captured done = capture({.argv = arguments,
                           .directory = place,
                           .environment = {{"TMPDIR", place}},
                           .group = Group::ours},
                          {}, {.seconds = 3600, .bytes = 512 * MiB});
  const std::string said = replace_all(trim(done.err), "raider-checkpoint: ", "");
  if (!done.ok()) throw Error("{}", said.empty() ? "raider-checkpoint " + done.problem() : said);
  if (!said.empty()) warn(said);
  return std::move(done.out);
}

void print_diff(const Fd& out, const std::string& place) {
  const std::string diff = ask_checkpoint({"diff"}, place);
  ask_checkpoint({"keep"}, place);
  if (diff.empty()) return warn("no file has changed that a diff can show");
  try {
    write_all(out.get(), escaped_on_terminal(out.get(), diff));
  } catch (const SysError& error) {
    throw Error("{}", SysError(error.code(), "cannot write to standard output").what());
  }
}

void save_work(ScratchFolder& place, const std::string& copy) {
  try {
    ask_checkpoint({"save"}, place.path());
  } catch (const std::exception& error) {
    place.leave();
    warn(fmt::format("the changed files are kept in '{}': {}", copy, error.what()));
  }
}

}  // namespace

void switch_to_scratch_copy(const Options& options, Settings& settings) {
  if (options.work_in.empty()) return;
  PermissionSettings& permissions = settings.permissions;
  if (options.patch && permissions.mode < Mode::accept_edits) {
    permissions.mode = Mode::accept_edits;
    permissions.mode_source = "--patch";
  }
  if (permissions.sandbox == Sandbox::off) permissions.sandbox = Sandbox::roots;
  permissions.additional_directories.clear();
}

Exit run_for_patch(const Options& options, const Settings& settings,
                   const std::function<Exit(const Options&)>& run) {
  ScratchFolder place("raider-patch");
  Options in_copy = options;
  in_copy.work_in = ask_checkpoint({"copy", "-r", settings.root}, place.path());
  in_copy.work_in.pop_back();
  in_copy.forwarded.push_back("--work-in=" + in_copy.work_in);

  const Fd out = Fd::duplicate(STDOUT_FILENO);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  // Half a job must not reach `git apply`, and no job be lost.
  Exit exit = Exit::failed;
  try {
    exit = run(in_copy);
    if (exit == Exit::ok) print_diff(out, place.path());
  } catch (...) {
    save_work(place, in_copy.work_in);
    throw;
  }
  if (exit != Exit::ok) save_work(place, in_copy.work_in);
  return exit;
}

}  // namespace raider
