#include "rescue.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <deque>

#include "common/os/clock.h"
#include "common/os/fd.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "parallel.h"
#include "scratch.h"

namespace raider {
namespace {

constexpr double patience_seconds = 600;
constexpr int poll_milliseconds = 50;

bool is_worked_in(const std::string& place) {
  return std::ranges::any_of(list_directory("/proc"), [&](const std::string& process) {
    const std::string folder = link_target(fmt::format("/proc/{}/cwd", process));
    return !folder.empty() && is_within(folder, place);
  });
}

/// The tools of a killed run take a moment to end.
void await_workers(const std::string& place) {
  const double deadline = steady_seconds() + patience_seconds;
  while (is_worked_in(place) && steady_seconds() < deadline) ::poll(nullptr, 0, poll_milliseconds);
}

/// Removes most of a large copy. Some disks take over a millisecond for each file, unless several
/// are under way.
void remove_branches(const std::string& place) {
  constexpr std::size_t enough = 256;
  Folder root(place);
  std::deque<std::string> branches{""};
  for (; !branches.empty() && branches.size() < enough; branches.pop_front())
    root.list_names(branches.front(), [&](const char* name, bool may_be_folder) {
      if (may_be_folder) branches.push_back(branches.front() + '/' + name);
    });
  in_parallel(root, branches.size(), {.waits_for_disk = true},
              [&](Folder&, std::size_t i) { remove_tree(place + branches[i]); });
}

}  // namespace

void keep_rest(const std::string& place) {
  const std::string kept = place + ".kept";
  std::vector<std::string> paths = work_outside_diff(place);
  for (std::string& path : paths) {
    const std::string from = join_path(place + "/tree", path);
    path.erase(0, path.find('/') + 1);
    const std::string to = join_path(kept, path);
    make_directories(parent_of(to), 0700);
    if (std::rename(from.c_str(), to.c_str()) != 0) throw SysError("cannot move '{}'", from);
  }
  if (!paths.empty())
    warn(fmt::format("what a diff cannot hold is kept in '{}': {}", kept, some_of(paths)));
}

void save_changes(const std::string& place) {
  const std::optional<std::string> copy = marked_copy_in(place);
  if (!copy) return;
  try {
    if (const std::string diff = diff_of_copy(place); !diff.empty()) {
      write_atomically(place + ".diff", diff, 0600);
      warn(fmt::format("the run's diff so far is in '{}.diff'", place));
    }
    keep_rest(place);
  } catch (const std::exception& error) {
    const std::string kept = place + (exists(place + ".kept") ? ".kept/copy" : ".kept");
    if (std::rename(copy->c_str(), kept.c_str()) != 0) throw;
    warn(fmt::format("the changed files are kept in '{}': {}", kept, error.what()));
  }
}

void hold_scratch_folder(const std::string& prefix) {
  const TempDirectory folder(prefix);
  const std::string place = real_path(folder.path());
  print(place + '\n');
  const bool is_released = !read_all(STDIN_FILENO, KiB, "the input").empty();
  if (!is_released) {
    await_workers(place);
    save_changes(place);
  }
  try {
    remove_branches(place);
  } catch (const SysError&) {
    return;  // it all goes the slow way
  }
}

}  // namespace raider
